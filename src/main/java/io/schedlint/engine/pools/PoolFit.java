package io.schedlint.engine.pools;

import io.schedlint.cluster.autoscaling.DaemonSetOverhead;
import io.schedlint.cluster.autoscaling.MachineSize;
import io.schedlint.cluster.autoscaling.NodeLabels;
import io.schedlint.cluster.autoscaling.Pool;
import io.schedlint.cluster.nodes.LabelIndex;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.engine.kinds.WorkloadKind;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.Headroom;
import io.schedlint.filter.devices.PodDeviceClaim;
import io.schedlint.filter.devices.PodDeviceClaims;
import io.schedlint.filter.volume.Mount;
import io.schedlint.model.Labels;
import io.schedlint.model.Resources;
import io.schedlint.model.Saturating;
import io.schedlint.model.ValueSet;
import io.schedlint.model.pod.AffinityTerm;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.Priority;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Computes an upper bound on how many replicas each pool's new nodes could run. If unsure, it overestimates. */
public final class PoolFit {
    /** cluster-autoscaler adds no node for a pod below this priority. */
    private static final int EXPENDABLE = -10;

    private final FilterChain idle;
    private final Pod pod;
    private final Resources request;
    private final boolean isDaemonSet;
    private final PoolLabelRequirements nodeRequirement;
    private final List<String> exclusiveKeys;
    private final Headroom headroom;
    private final boolean claimsDevices;
    private final Resources withoutDevices;
    private final Headroom headroomWithoutDevices;

    /** Cached, since each value takes a pass over the nodes and is the same for all node groups. */
    private final Map<Headroom, Long> largestRooms = new HashMap<>();

    /**
     * @param idle the pod's filters on the idle cluster
     * @param mounts the claims whose volumes restrict the pod to certain nodes
     */
    public PoolFit(FilterChain idle, List<Mount> mounts, WorkloadKind kind) {
        this.idle = idle;
        isDaemonSet = kind.isDaemonSet();
        pod = idle.pod();
        request = pod.spec().sizing().request();
        nodeRequirement = new PoolLabelRequirements(idle.view(), pod, mounts);
        exclusiveKeys = Headroom.selfAvoidingTerms(idle.view(), pod).stream()
                .map(AffinityTerm::topologyKey)
                .toList();
        headroom = Headroom.ignoringSkew(new FilterChain(idle.view(), pod));
        List<PodDeviceClaim> needs = idle.devices().needs().all();
        claimsDevices = needs.stream().anyMatch(need -> need.resource().isEmpty());
        withoutDevices = request.names().stream()
                .filter(resource ->
                        idle.view().classFor(resource) != null || PodDeviceClaims.mayHaveClass(idle.view(), resource))
                .reduce(request, Resources::without, Resources::max);
        headroomWithoutDevices = needs.isEmpty()
                ? headroom
                : Headroom.ignoringSkew(new FilterChain(
                        idle.view(),
                        pod.withSpec(pod.spec()
                                .withoutResourceClaims()
                                .withSizing(pod.spec().sizing().requesting(withoutDevices)))));
    }

    /** The pools that could run at least one replica. If a pool is described twice, the better offer counts. */
    public List<PoolOffer> offers() {
        Map<String, PoolOffer> offers = new LinkedHashMap<>();
        for (Pool pool : idle.view().pools()) {
            long most = pods(pool, false);
            long limit = within(pool.limits(), Resources.NONE);
            if (most > 0 && limit > 0) {
                long likely = pods(pool, true);
                boolean isCalledFor = pool.ready()
                        && (pod.spec().priority().rank() >= EXPENDABLE || pool.kind() == Pool.Kind.DESCRIBED);
                // Do not assume that an autoscaler adds no nodes just because we cannot see its configuration.
                long now = Math.min(
                        pool.kind() == Pool.Kind.UNSEEN ? most : likely, within(pool.limits(), pool.provisioned()));
                offers.merge(
                        pool.title(),
                        new PoolOffer(pool, Math.min(most, limit), Math.min(likely, limit), isCalledFor ? now : 0),
                        PoolFit::better);
            }
        }
        return List.copyOf(offers.values());
    }

    private static PoolOffer better(PoolOffer one, PoolOffer other) {
        PoolOffer likelier = other.likelyPods() > one.likelyPods() ? other : one;
        return new PoolOffer(
                likelier.pool(), Math.max(one.pods(), other.pods()), likelier.likelyPods(), likelier.podsNow());
    }

    /** The likely machines with labels that suit the pod, whatever their taints and size. */
    public List<MachineSize> machines(Pool pool) {
        return machines(pool, true);
    }

    /** The requests of the DaemonSet pods on a new node that the pod cannot preempt. */
    public Resources daemons(Pool pool, MachineSize machine) {
        Priority priority = pod.spec().priority();
        return machine.takenByDaemonSets(pool.shape().daemons().stream()
                .filter(daemon -> !isDaemonSet && (!priority.mayPreempt() || daemon.rank() >= priority.rank()))
                .map(DaemonSetOverhead::request)
                .toList());
    }

    public boolean tolerates(Pool pool) {
        return pool.shape().taints().stream()
                .allMatch(taint -> idle.view().passes(taint)
                        || (pod.spec().nodeRules().tolerates(taint)
                                && (pool.kind() != Pool.Kind.ON_DEMAND || nodeRequirement.names(taint.key()))));
    }

    private List<MachineSize> machines(Pool pool, boolean onlyLikely) {
        List<NodeLabels> suited = pool.kind() == Pool.Kind.FARGATE
                ? List.of(pool.shape().labels())
                : nodeRequirement.suited(pool, onlyLikely);

        return suited.stream()
                .flatMap(labels -> pool.shape().machines().apply(labels).stream())
                .filter(machine -> machine.isLikely() || !onlyLikely)
                .toList();
    }

    /** How many replicas fit on one of the nodes that the pool is likely to add. */
    public long podsPerNode(Pool pool) {
        return podsPerNode(pool, true);
    }

    private long pods(Pool pool, boolean onlyLikely) {
        long each = podsPerNode(pool, onlyLikely);
        return each == 0 ? 0 : Math.min(Saturating.multiply(each, pool.maxNewNodes()), newDomains(pool));
    }

    /** No pool declares the devices of its new nodes. Any are possible, but only existing nodes' are likely. */
    private long podsPerNode(Pool pool, boolean onlyLikely) {
        long each = !tolerates(pool) || (onlyLikely && claimsDevices && pool.isDescribed())
                ? 0
                : machines(pool, onlyLikely).stream()
                        .mapToLong(machine ->
                                machine.less(daemons(pool, machine)).room(onlyLikely ? request : withoutDevices))
                        .max()
                        .orElse(0);
        if (each == 0
                || (pool.kind() == Pool.Kind.FARGATE
                        && (isDaemonSet || pod.spec().hostNetwork() || Headroom.takesWholeNode(pod)))) {
            return 0;
        }
        each = pool.kind() == Pool.Kind.LIKE_EXISTING
                ? largestRooms.computeIfAbsent(onlyLikely ? headroom : headroomWithoutDevices, PoolFit::largestRoom)
                : each;
        return Headroom.takesWholeNode(pod) || exclusiveKeys.contains(Labels.HOSTNAME) ? Math.min(1, each) : each;
    }

    private static long largestRoom(Headroom headroom) {
        return headroom.usable().stream().mapToLong(headroom::room).max().orElse(0);
    }

    /** With anti-affinity of one pod per zone, new nodes count only in zones that have no usable node yet. */
    private long newDomains(Pool pool) {
        long domains = Long.MAX_VALUE;
        for (String key : exclusiveKeys) {
            LabelIndex index = idle.view().nodes().label(key);
            if (key.equals(Labels.HOSTNAME) || pool.kind() == Pool.Kind.FARGATE) {
                continue;
            }
            ValueSet values = nodeRequirement.values(pool, key);
            NodeSet usable = headroomWithoutDevices.usable();
            if (!values.isAllBut() && !values.mayBeAbsent()) {
                Set<String> fresh = new HashSet<>(values.values());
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
