package io.schedlint.engine.pools;

import io.schedlint.cluster.growth.Pool;
import io.schedlint.cluster.nodes.LabelIndex;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.Headroom;
import io.schedlint.filter.volume.Mount;
import io.schedlint.model.Labels;
import io.schedlint.model.Resources;
import io.schedlint.model.Saturating;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.AffinityTerm;
import io.schedlint.model.pod.Pod;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Bounds from above how many replicas each pool's new nodes could take. Where in doubt, it says more. */
public final class PoolFit {
    /** cluster-autoscaler adds no node for a pod below this priority. */
    private static final int EXPENDABLE = -10;

    private final FilterChain idle;
    private final Pod pod;
    private final Resources request;
    private final boolean isDaemon;
    private final NodeWish wish;
    private final List<String> exclusiveKeys;
    private final Headroom headroom;

    /**
     * @param idle a chain on the idle view
     * @param mounts the claims whose volumes tie the pod down
     */
    public PoolFit(FilterChain idle, List<Mount> mounts, boolean isDaemon) {
        this.idle = idle;
        this.isDaemon = isDaemon;
        pod = idle.pod();
        request = pod.spec().sizing().request();
        wish = new NodeWish(pod, mounts);
        exclusiveKeys = Headroom.selfAvoidingTerms(idle.view(), pod).stream()
                .map(AffinityTerm::topologyKey)
                .toList();
        headroom = Headroom.ignoringSkew(new FilterChain(idle.view(), pod));
    }

    /** Only the pools that could take at least one replica. */
    public List<Offer> offers() {
        List<Offer> offers = new ArrayList<>();
        for (Pool pool : idle.view().pools()) {
            long pods = Math.min(Saturating.multiply(podsPerNode(pool), pool.maxNewNodes()), newDomains(pool));
            long ever = Math.min(pods, within(pool.limits(), Resources.NONE));
            boolean isCalledFor =
                    pool.ready() && (pod.spec().priority().rank() >= EXPENDABLE || pool.kind() == Pool.Kind.DESCRIBED);
            if (ever > 0) {
                offers.add(new Offer(
                        pool, ever, isCalledFor ? Math.min(pods, within(pool.limits(), pool.provisioned())) : 0));
            }
        }
        return offers;
    }

    /** Whether a pool's labels suit the pod, whatever its taints and size. */
    public boolean selects(Pool pool) {
        return wish.isMetBy(pool);
    }

    private long podsPerNode(Pool pool) {
        long pods = switch (pool.kind()) {
            case DESCRIBED, ON_DEMAND, UNDECLARED, UNKNOWN ->
                wish.isMetBy(pool) && pool.shape().taints().stream().allMatch(this::isTolerated)
                        ? fitting(pool.shape())
                        : 0;
            case LIKE_EXISTING -> wish.isMetBy(pool) ? largestRoom() : 0;
            case FARGATE ->
                isDaemon || pod.spec().hostNetwork() || Headroom.takesWholeNode(pod) ? 0 : fitting(pool.shape());
        };
        return Headroom.takesWholeNode(pod) || exclusiveKeys.contains(Labels.HOSTNAME) ? Math.min(1, pods) : pods;
    }

    private boolean isTolerated(Taint taint) {
        return pod.spec().nodeRules().tolerates(taint) || idle.view().passes(taint);
    }

    private long fitting(Pool.Shape shape) {
        long pods = shape.size().has(Resources.PODS) ? shape.size().count(Resources.PODS) : Long.MAX_VALUE;
        for (String resource : request.names()) {
            long each = request.count(resource);
            if (each > 0 && shape.size().has(resource)) {
                pods = Math.min(pods, shape.size().count(resource) / each);
            } else if (each > 0 && isDevice(resource) && !shape.devices().test(resource)) {
                return 0;
            }
        }
        return pods;
    }

    private static boolean isDevice(String resource) {
        return Resources.isExtended(resource) || Resources.isHugePages(resource);
    }

    private long largestRoom() {
        return headroom.usable().stream().mapToLong(headroom::room).max().orElse(0);
    }

    /** Under one-to-a-zone rules, new nodes count only in zones that the pod has no node in yet. */
    private long newDomains(Pool pool) {
        long domains = Long.MAX_VALUE;
        for (String key : exclusiveKeys) {
            LabelIndex index = idle.view().nodes().label(key);
            if (key.equals(Labels.HOSTNAME) || pool.kind() == Pool.Kind.FARGATE) {
                continue;
            }
            Set<String> values = wish.values(pool, key);
            NodeSet usable = headroom.usable();
            if (values != null) {
                Set<String> fresh = new HashSet<>(values);
                index.valuesOn(usable).forEach(fresh::remove);
                domains = Math.min(domains, fresh.size());
            } else if (pool.kind() == Pool.Kind.LIKE_EXISTING
                    && !index.isPerNode()
                    && usable.minus(index.labelled()).isEmpty()) {
                return 0;
            }
        }
        return domains;
    }

    private long within(Resources limits, Resources taken) {
        long pods = Long.MAX_VALUE;
        for (String resource : limits.names()) {
            long left = limits.get(resource).minus(taken.get(resource)).millis();
            long each = request.get(resource).millis();
            if (each > 0) {
                pods = Math.min(pods, left / each);
            } else if (left == 0 && (resource.equals(Resources.CPU) || resource.equals(Resources.MEMORY))) {
                return 0;
            }
        }
        return pods;
    }
}
