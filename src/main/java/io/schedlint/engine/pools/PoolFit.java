package io.schedlint.engine.pools;

import io.schedlint.cluster.autoscaling.DaemonSetOverhead;
import io.schedlint.cluster.autoscaling.MachineSize;
import io.schedlint.cluster.autoscaling.NodeLabels;
import io.schedlint.cluster.autoscaling.Pool;
import io.schedlint.cluster.nodes.LabelIndex;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.engine.kinds.WorkloadKind;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.Headroom;
import io.schedlint.filter.Skew;
import io.schedlint.filter.devices.PodDeviceClaim;
import io.schedlint.filter.devices.PodDeviceClaims;
import io.schedlint.filter.volume.Mount;
import io.schedlint.model.Labels;
import io.schedlint.model.Lazy;
import io.schedlint.model.NodeSelectorTerm;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.Saturating;
import io.schedlint.model.ValueSet;
import io.schedlint.model.pod.AffinityTerm;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.SpreadConstraint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Computes an upper bound on how many replicas each pool's new nodes could run. If unsure, it overestimates. */
public final class PoolFit {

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

    /** Cached, since each value takes a pass over the nodes, and groups that cannot be told apart have the same members. */
    private final Map<List<Object>, Long> largestRooms = new HashMap<>();

    private final Lazy<NodeSet> usable;
    private final Lazy<NodeSet> usableWithoutDevices;

    /**
     * @param idle the pod's filters on the idle cluster
     * @param mounts the claims whose volumes restrict the pod to certain nodes
     */
    public PoolFit(FilterChain idle, List<Mount> mounts, WorkloadKind kind) {
        this.idle = idle;
        isDaemonSet = kind.isDaemonSet();
        pod = idle.pod();
        Pod onCopy = onNewNode(pod);
        request = pod.spec().sizing().request();
        nodeRequirement = new PoolLabelRequirements(idle.view(), pod, mounts);
        exclusiveKeys = Headroom.selfAvoidingTerms(idle.view(), pod).stream()
                .map(AffinityTerm::topologyKey)
                .toList();
        headroom = Headroom.ignoringSkew(new FilterChain(idle.view(), onCopy));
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
                        onCopy.withSpec(onCopy.spec()
                                .withoutResourceClaims()
                                .withSizing(pod.spec().sizing().requesting(withoutDevices)))));
        usable = new Lazy<>(headroom::usable);
        usableWithoutDevices = new Lazy<>(headroomWithoutDevices::usable);
    }

    /** A copy of a node has a new name, so a pod that only avoids some names may use a copy of any of them. */
    private static Pod onNewNode(Pod pod) {
        NodeRules rules = pod.spec().nodeRules();
        Requirement always =
                new Requirement(Labels.HOSTNAME, Requirement.Operator.NOT_IN, List.of(NodeLabels.NEW_NAME));
        UnaryOperator<Requirement> renamed =
                requirement -> requirement.key().equals(Labels.HOSTNAME) && requirement.accepts(NodeLabels.NEW_NAME)
                        ? always
                        : requirement;
        List<NodeSelectorTerm> terms = rules.affinity().stream()
                .map(term -> NodeLabels.mayMatchNewNode(term)
                        ? new NodeSelectorTerm(
                                Stream.concat(term.expressions().stream().map(renamed), Stream.of(always))
                                        .toList(),
                                List.of())
                        : term)
                .toList();
        return pod.withSpec(pod.spec()
                .withNodeRules(new NodeRules(rules.nodeName(), rules.nodeSelector(), terms, rules.tolerations())));
    }

    /** The pools that could run at least one replica. If a pool is described twice, the better offer counts. */
    public List<PoolOffer> offers() {
        Map<String, PoolOffer> offers = new LinkedHashMap<>();
        for (Pool pool : idle.view().pools()) {
            PoolOffer offer = offer(pool);
            if (offer != null) {
                offers.merge(pool.title(), offer, PoolFit::better);
            }
        }
        return List.copyOf(offers.values());
    }

    private @Nullable PoolOffer offer(Pool pool) {
        List<LimitBound.Size> possible = pool.maxNewNodes() == 0 ? List.of() : sizes(pool, false);
        LimitBound bound = new LimitBound(request, possible);
        long most = pods(pool, possible);
        if (most == 0 || bound.pods(pool.limits()) == 0) {
            return null;
        }
        List<LimitBound.Size> known = sizes(pool, true);
        LimitBound likelyBound = new LimitBound(request, known);
        long likely = pods(pool, known);
        // Do not assume that an autoscaler adds no nodes just because we cannot see its configuration.
        long now = pool.kind() == Pool.Kind.UNSEEN
                ? most
                : Math.min(likely, likelyBound.pods(pool.limits().minus(pool.provisioned())));
        // A present node's room is sure to be counted in full only if no rule ties it to other nodes.
        boolean countsMembers = !pool.limits().isEmpty()
                && exclusiveKeys.stream().allMatch(Labels.HOSTNAME::equals)
                && pod.spec().volumes().isEmpty()
                && !claimsDevices;
        NodeSet members = countsMembers
                ? pool.members()
                        .within(Headroom.ignoringSkew(new FilterChain(idle.view(), pod))
                                .usable())
                : NodeSet.NONE;
        ToLongFunction<LimitBound> beside =
                limit -> limit.podsBeside(members, headroom::room, idle.view().nodes(), pool.limits());
        return new PoolOffer(
                pool,
                Math.min(most, beside.applyAsLong(bound)),
                Math.min(likely, beside.applyAsLong(likelyBound)),
                pool.ready() ? now : 0,
                !members.isEmpty());
    }

    /** With anti-affinity of one pod per zone, pools that share a zone add only one pod there between them. */
    public long podsInNewDomains(List<PoolOffer> offers) {
        return newDomains(offers.stream().map(PoolOffer::pool).toList());
    }

    /** While there are fewer domains than {@code minDomains}, each takes only {@code maxSkew} pods. */
    public long podsWithinMinDomains() {
        long pods = Long.MAX_VALUE;
        for (Skew skew : idle.skews()) {
            SpreadConstraint spread = skew.constraint();
            Set<String> domains = new HashSet<>(skew.index().values());
            boolean isClosed = skew.countsItself()
                    && spread.minDomains() > domains.size()
                    && !spread.topologyKey().equals(Labels.HOSTNAME);
            for (Pool pool : isClosed ? idle.view().pools() : List.<Pool>of()) {
                ValueSet values = pool.shape().labels().of(spread.topologyKey());
                isClosed &= pool.kind() == Pool.Kind.LIKE_EXISTING
                        ? !namesNodes(skew.index())
                        : pool.kind() == Pool.Kind.DESCRIBED && !values.isAllBut();
                domains.addAll(values.isAllBut() ? Set.of() : values.values());
            }
            if (isClosed && domains.size() < spread.minDomains()) {
                pods = Math.min(pods, (long) spread.maxSkew() * domains.size());
            }
        }
        return pods;
    }

    private static PoolOffer better(PoolOffer one, PoolOffer other) {
        PoolOffer likelier = other.likelyPods() > one.likelyPods() ? other : one;
        return new PoolOffer(
                likelier.pool(),
                Math.max(one.pods(), other.pods()),
                likelier.likelyPods(),
                likelier.podsNow(),
                likelier.replacesNodes());
    }

    /** The likely machines with labels that suit the pod, whatever their taints and size. */
    public List<MachineSize> machines(Pool pool) {
        return machines(pool, true);
    }

    /** The requests of the DaemonSet pods on a new node that the pod cannot preempt. */
    public Resources daemons(Pool pool, MachineSize machine) {
        return machine.takenByDaemonSets(
                daemonSetPods(pool).stream().map(DaemonSetOverhead::takenBy).toList());
    }

    /** Those that are sure to run on every node of the pool that suits the pod. */
    private List<Pod> daemonSetPods(Pool pool) {
        if (isDaemonSet
                || pool.kind() != Pool.Kind.DESCRIBED
                || pool.shape().daemons().isEmpty()) {
            return List.of();
        }
        List<NodeLabels> suited = nodeRequirement.suited(pool, false);
        return pool.shape().daemons().stream()
                .filter(daemon -> suited.stream().allMatch(labels -> daemon.staysBeside(pod, labels)))
                .map(DaemonSetOverhead::pod)
                .toList();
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
        return sizes(pool, true).stream().mapToLong(LimitBound.Size::pods).max().orElse(0);
    }

    private long pods(Pool pool, List<LimitBound.Size> sizes) {
        long each = sizes.stream().mapToLong(LimitBound.Size::pods).max().orElse(0);
        return each == 0 ? 0 : Math.min(Saturating.multiply(each, pool.maxNewNodes()), newDomains(List.of(pool)));
    }

    /** The machines that hold a replica. No pool declares the devices of its new nodes, so only those of existing nodes are likely. */
    private List<LimitBound.Size> sizes(Pool pool, boolean onlyLikely) {
        if (!tolerates(pool)
                || (onlyLikely && claimsDevices && pool.isDescribed())
                || (pool.kind() == Pool.Kind.FARGATE
                        && (isDaemonSet || pod.spec().hostNetwork() || Headroom.takesWholeNode(pod)))) {
            return List.of();
        }
        List<Pod> daemonSetPods = daemonSetPods(pool);
        List<Resources> daemons =
                daemonSetPods.stream().map(DaemonSetOverhead::takenBy).toList();
        boolean isPortTaken = daemonSetPods.stream()
                .flatMap(daemon -> daemon.spec().sizing().withoutSidecarPorts().hostPorts().stream())
                .anyMatch(port -> pod.spec().sizing().hostPorts().stream().anyMatch(port::conflictsWith));
        long most = Headroom.takesWholeNode(pod) || exclusiveKeys.contains(Labels.HOSTNAME) ? 1 : Long.MAX_VALUE;
        List<LimitBound.Size> sizes = new ArrayList<>();
        for (MachineSize machine : isPortTaken ? List.<MachineSize>of() : machines(pool, onlyLikely)) {
            long each = pool.kind() == Pool.Kind.LIKE_EXISTING
                    ? largestRoom(pool.members(), onlyLikely)
                    : machine.less(machine.takenByDaemonSets(daemons)).room(onlyLikely ? request : withoutDevices);
            if (each > 0) {
                sizes.add(new LimitBound.Size(machine.capacity(), Math.min(most, each)));
            }
        }
        return sizes;
    }

    private long largestRoom(NodeSet members, boolean withDevices) {
        return largestRooms.computeIfAbsent(
                List.of(members, withDevices),
                unused -> (withDevices ? usable : usableWithoutDevices)
                        .get().within(members).stream()
                                .mapToLong((withDevices ? headroom : headroomWithoutDevices)::room)
                                .max()
                                .orElse(0));
    }

    /** With anti-affinity of one pod per zone, new nodes count only in zones that have no usable node yet. */
    private long newDomains(List<Pool> pools) {
        long domains = Long.MAX_VALUE;
        for (String key : exclusiveKeys) {
            if (!key.equals(Labels.HOSTNAME)) {
                LabelIndex index = idle.view().nodes().label(key);
                Set<String> fresh = new HashSet<>();
                if (pools.stream().allMatch(pool -> addDomains(pool, key, fresh))) {
                    index.valuesOn(Headroom.ignoringSkew(new FilterChain(idle.view(), pod))
                                    .usable())
                            .forEach(fresh::remove);
                    domains = Math.min(domains, fresh.size());
                }
            }
        }
        return domains;
    }

    /** Returns false if the pool's new nodes may have any value for the key, or none. */
    private boolean addDomains(Pool pool, String key, Set<String> domains) {
        if (pool.kind() == Pool.Kind.LIKE_EXISTING) {
            LabelIndex index = idle.view().nodes().label(key);
            NodeSet copied = usableWithoutDevices.get().within(pool.members());
            domains.addAll(index.valuesOn(copied));
            return !namesNodes(index) && index.labelled().covers(copied);
        }
        ValueSet values = nodeRequirement.values(pool, key);
        domains.addAll(values.values());
        return pool.kind() != Pool.Kind.FARGATE && !values.isAllBut() && !values.mayBeAbsent();
    }

    /** Whether each node may have a value of its own, so that a copy would have a new one. A zone is known not to. */
    private boolean namesNodes(LabelIndex index) {
        NodeTable nodes = idle.view().nodes();
        return index.isPerNode()
                && !index.equals(nodes.label(Labels.ZONE))
                && !index.equals(nodes.label(Labels.REGION));
    }
}
