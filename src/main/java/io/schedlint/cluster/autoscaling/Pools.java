package io.schedlint.cluster.autoscaling;

import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.node.AutoscalerStatus;
import io.schedlint.model.node.ComputeClass;
import io.schedlint.model.node.KarpenterPool;
import io.schedlint.model.node.MachineGroup;
import io.schedlint.model.pod.UnreadableObject;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Gathers every source of new nodes into pools. Declared pools come first: they describe the autoscaler's groups.
 *
 * <p>An autoscaler may run in any namespace, so its objects count anywhere. But tenants can create them too, so outside
 * the administrators' namespaces they only add pools, and never account for an autoscaler seen elsewhere.
 */
public final class Pools {

    /** The pools are gathered again whenever a node or a DaemonSet changes, and every review may try each one. */
    static final int MOST_GROUPS_IN_A_NAMESPACE = 1000;

    /** Leaving a DaemonSet out only makes a new node seem larger. */
    private static final int MOST_DAEMON_SETS_IN_A_NAMESPACE = 100;

    private final NodeTable nodes;
    private final ClusterSettings settings;
    private final PoolSources sources;
    private final Set<Kind> unreadable;

    private final List<Pool> pools = new ArrayList<>();
    private final List<AutoscalerSign> signs = new ArrayList<>();

    /** The autoscalers whose pools are known. */
    private final Set<Provisioner> read = EnumSet.noneOf(Provisioner.class);

    /** How many cluster-autoscaler groups each namespace describes. */
    private final Map<String, Integer> groupCounts = new HashMap<>();

    private final Set<String> unseenTitles = new HashSet<>();
    private final boolean isAccountedFor;

    /** @param running the autoscalers whose pods run in the cluster */
    public Pools(
            NodeTable nodes,
            PoolSources sources,
            ClusterSettings settings,
            Platform platform,
            HealthyNodes healthyNodes,
            Set<Kind> unreadable,
            PoolSources unreadableObjects,
            List<Provisioner.Running> running) {
        this.settings = settings;
        this.nodes = nodes;
        this.sources = sources;
        this.unreadable = unreadable;
        NodeGroupPools groups = new NodeGroupPools(nodes, sources, settings, healthyNodes::passes, running);
        settings.nodePools().forEach(pool -> pools.add(groups.of(pool)));
        for (Kind kind : MachineGroup.KINDS) {
            for (MachineGroup group : sources.list(kind, MachineGroup.class)) {
                if (takesGroups(group.key(), 1)) {
                    addGroups(group, groups.of(group));
                }
            }
        }
        addKarpenter();
        for (AutoscalerStatus status : sources.list(Kind.CONFIG_MAP, AutoscalerStatus.class)) {
            if (takesGroups(status.key(), status.groups().size())) {
                if (!status.understood()) {
                    addUnseen(status.key(), "cluster-autoscaler (it lists no groups yet)");
                }
                addGroups(status, groups.of(status));
            }
        }
        addUnreadable(unreadableObjects);
        pools.addAll(OnDemandPools.of(platform.provisioning()));
        List<ComputeClass> classes = sources.list(Kind.COMPUTE_CLASS, ComputeClass.class);
        classes.stream().filter(ComputeClass::makesPools).map(OnDemandPools::of).forEach(pools::add);
        isAccountedFor = !read.isEmpty()
                || !groupCounts.isEmpty()
                || !pools.isEmpty()
                || settings.provisioning() != ClusterSettings.Provisioning.DETECT;
        if (settings.provisioning() != ClusterSettings.Provisioning.NONE) {
            addUnseen(platform, running);
            if (nodes.labelKeys().stream().anyMatch(key -> key.startsWith("cloud.google.com/gke-"))) {
                pools.add(OnDemandPools.ofOtherClasses(classes));
            }
        }
        List<DaemonSetOverhead> daemons = pools.isEmpty() ? List.of() : daemons();
        pools.replaceAll(pool -> pool.withDaemonSets(daemons));
    }

    public List<AutoscalerSign> signs() {
        return Collections.unmodifiableList(signs);
    }

    public List<Pool> list() {
        return Collections.unmodifiableList(pools);
    }

    /** Whether an autoscaler was found, or the settings say how nodes are provisioned. */
    public boolean isAccountedFor() {
        return isAccountedFor;
    }

    private List<DaemonSetOverhead> daemons() {
        Map<String, Integer> counts = new HashMap<>();
        List<DaemonSetOverhead> daemons = new ArrayList<>();
        for (Workload set : sources.list(DaemonSetOverhead.KIND, Workload.class)) {
            boolean isCounted = counts.merge(set.namespace(), 1, Integer::sum) <= MOST_DAEMON_SETS_IN_A_NAMESPACE;
            DaemonSetOverhead daemon = isCounted ? DaemonSetOverhead.of(set, sources::get) : null;
            if (daemon != null) {
                daemons.add(daemon);
            }
        }
        return daemons;
    }

    /** Counts an object's groups towards its namespace's limit. Past the limit, assumes that any node may be added. */
    private boolean takesGroups(ObjectKey object, int groups) {
        if (settings.isAutoscalerNamespace(object.namespace())) {
            read.add(Provisioner.CLUSTER_AUTOSCALER);
        }
        int total = groupCounts.merge(object.namespace(), groups, Integer::sum);
        if (total > MOST_GROUPS_IN_A_NAMESPACE && total - groups <= MOST_GROUPS_IN_A_NAMESPACE) {
            addUnseen(object, "cluster-autoscaler (it has more node groups than schedlint tracks)");
        }
        return total <= MOST_GROUPS_IN_A_NAMESPACE;
    }

    private void addGroups(ClusterObject source, List<Pool> groups) {
        for (Pool group : groups) {
            if (group.kind() != Pool.Kind.UNDECLARED) {
                pools.add(group);
            } else if (group.maxNewNodes() > 0) {
                pools.add(group);
                signs.add(new AutoscalerSign(
                        source.key(),
                        group.title()
                                + ", which is empty and should be declared under nodePools in schedlint's settings"));
            }
        }
    }

    private void addKarpenter() {
        List<KarpenterPool> found = sources.list(Kind.NODE_POOL, KarpenterPool.class);
        found.stream()
                .filter(pool -> !pool.deleting())
                .forEach(pool -> pools.add(new KarpenterPools(pool, nodes, sources, unreadable).pool()));
        if (!found.isEmpty()
                && found.stream()
                        .map(KarpenterPool::name)
                        .toList()
                        .containsAll(nodes.label(KarpenterPools.POOL_LABEL).values())) {
            read.add(Provisioner.KARPENTER);
        }
    }

    /** An autoscaler whose pools were not read counts only if the cluster shows a sign of it. */
    private void addUnseen(Platform platform, List<Provisioner.Running> running) {
        for (Provisioner provisioner : Provisioner.values()) {
            boolean isAutoscaler = provisioner == Provisioner.CLUSTER_AUTOSCALER;
            boolean isHidden = platform.isCloud()
                    && ((isAutoscaler && unreadable.contains(Kind.CONFIG_MAP))
                            || (provisioner == Provisioner.KARPENTER && unreadable.contains(Kind.NODE_POOL)));
            boolean isKnown = read.contains(provisioner)
                    || (!settings.nodePools().isEmpty() && provisioner != Provisioner.KARPENTER);
            String title = provisioner.title()
                    + (isAutoscaler ? " (its status could not be read)" : " (its pools could not be read)");
            List<ObjectKey> found = isKnown ? List.of() : signsOf(provisioner, running);
            found.forEach(object -> signs.add(new AutoscalerSign(object, title)));
            if (isHidden || !found.isEmpty()) {
                pools.add(Pool.unseen(title));
            }
        }
    }

    /** A cluster-autoscaler pod is not a sign of unknown pools if its own namespace describes node groups. */
    private List<ObjectKey> signsOf(Provisioner provisioner, List<Provisioner.Running> running) {
        Stream<ObjectKey> pods = running.stream()
                .filter(found -> found.provisioner() == provisioner)
                .map(Provisioner.Running::pod)
                .filter(pod ->
                        provisioner != Provisioner.CLUSTER_AUTOSCALER || !groupCounts.containsKey(pod.namespace()));
        return Stream.concat(pods, Stream.ofNullable(provisioner.labelledNode(nodes)))
                .toList();
    }

    private void addUnreadable(PoolSources unreadableObjects) {
        PoolSources.OF_AUTOSCALERS.stream()
                .flatMap(kind -> unreadableObjects.list(kind, UnreadableObject.class).stream()
                        .limit(MOST_GROUPS_IN_A_NAMESPACE))
                .forEach(object -> addUnseen(object.key(), "an autoscaler (one of its objects could not be read)"));
    }

    private void addUnseen(ObjectKey sign, String title) {
        signs.add(new AutoscalerSign(sign, title));
        if (unseenTitles.add(title)) {
            pools.add(Pool.unseen(title));
        }
    }
}
