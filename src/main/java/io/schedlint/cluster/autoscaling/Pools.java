package io.schedlint.cluster.autoscaling;

import io.schedlint.cluster.nodes.LabelIndex;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.Saturating;
import io.schedlint.model.node.AutoscalerStatus;
import io.schedlint.model.node.ComputeClass;
import io.schedlint.model.node.DeclaredPool;
import io.schedlint.model.node.KarpenterPool;
import io.schedlint.model.node.MachineGroup;
import io.schedlint.model.node.MachineTemplate;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers every source of new nodes into pools. Declared pools come first: they describe the autoscaler's groups.
 *
 * <p>An autoscaler may run in any namespace, so its objects count anywhere. But tenants can create them too, so outside
 * the administrators' namespaces they only add pools, and never account for an autoscaler seen elsewhere.
 */
public final class Pools {
    private static final List<String> OPENSHIFT_KEYS = List.of("node-role.kubernetes.io/worker", "node.openshift.io/");
    private static final Resources USUAL_SLOTS = Resources.of(Map.of(Resources.PODS, Quantity.of(110)));

    /** The pools are gathered again whenever a node or a DaemonSet changes, and every review may try each one. */
    private static final int MOST_GROUPS_IN_A_NAMESPACE = 1000;

    /** Leaving a DaemonSet out only makes a new node seem larger. */
    private static final int MOST_DAEMON_SETS_IN_A_NAMESPACE = 100;

    private final NodeTable nodes;
    private final ClusterSettings settings;
    private final PoolSources sources;
    private final Set<Kind> unreadable;
    private final Set<String> declared;
    private final List<Pool> pools = new ArrayList<>();
    private final List<AutoscalerSign> signs = new ArrayList<>();

    /** The autoscalers whose pools are known. */
    private final Set<Provisioner> read = EnumSet.noneOf(Provisioner.class);

    /** How many cluster-autoscaler groups each namespace describes. */
    private final Map<String, Integer> groupCounts = new HashMap<>();

    /** The names of the machine groups whose node size is known. */
    private final Set<String> described = new HashSet<>();

    /** The names of all machine groups. */
    private final Set<String> ofMachines = new HashSet<>();

    private final Map<String, Integer> titles = new HashMap<>();
    private final boolean isAccountedFor;

    /** @param running the autoscalers whose pods run in the cluster */
    public Pools(
            NodeTable nodes,
            PoolSources sources,
            ClusterSettings settings,
            Platform platform,
            Set<Kind> unreadable,
            PoolSources unreadableObjects,
            List<Provisioner.Running> running) {
        this.settings = settings;
        this.nodes = nodes;
        this.sources = sources;
        this.unreadable = unreadable;
        declared = settings.nodePools().stream().map(DeclaredPool::name).collect(Collectors.toSet());
        settings.nodePools().forEach(this::addDeclared);
        MachineGroup.KINDS.forEach(
                kind -> sources.list(kind, MachineGroup.class).forEach(this::addMachines));
        addKarpenter();
        sources.list(Kind.CONFIG_MAP, AutoscalerStatus.class).forEach(this::addGroups);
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
            addUnseen(object, "cluster-autoscaler (it has more groups than schedlint follows)");
        }
        return total <= MOST_GROUPS_IN_A_NAMESPACE;
    }

    /** The names under which cluster-autoscaler's status may list a machine group. */
    private List<String> namesOf(MachineGroup group) {
        ObjectKey key = group.key();
        String full = key.kind().title() + "/" + key.namespace() + "/" + key.name();
        return settings.isAutoscalerNamespace(key.namespace()) ? List.of(full, key.name()) : List.of(full);
    }

    private void addDeclared(DeclaredPool pool) {
        NodeSet members = members(pool);
        boolean isSized = !pool.allocatable().isEmpty();
        add(
                pool,
                null,
                "node pool " + pool.name(),
                pool.maxNodes() - members.size(),
                Pool.Shape.of(
                        labels(pool, members),
                        pool.taints(),
                        new MachineSize(pool.allocatable(), unused -> !isSized, true)));
    }

    private void addMachines(MachineGroup group) {
        DeclaredPool pool = group.pool();
        if (!takesGroups(group.key(), 1) || declared.contains(pool.name())) {
            return;
        }
        String title = distinct(group.key().kind().title() + " " + pool.name());
        NodeSet members = members(pool);

        ClusterObject template = group.template() == null ? null : sources.get(group.template());
        Resources size = pool.allocatable()
                .orElse(template instanceof MachineTemplate found ? found.capacity() : Resources.NONE);
        boolean isSized = size.has(Resources.CPU) && size.has(Resources.MEMORY);
        ofMachines.addAll(namesOf(group));
        if (isSized) {
            described.addAll(namesOf(group));
            NodeLabels labels = labels(pool, members)
                    .opening(key -> group.key().kind().equals(Kind.OPENSHIFT_MACHINE_SET)
                            && OPENSHIFT_KEYS.stream().anyMatch(key::startsWith));
            boolean lacksTemplate = group.template() != null && template == null;
            // A machine that was asked for may not be a node yet.
            NodeSet arrived = isIdentified(pool) ? members : ofAbout(size);
            add(
                    pool,
                    group,
                    title,
                    pool.maxNodes() - Math.min(group.replicas(), arrived.size()),
                    Pool.Shape.of(
                            labels,
                            pool.taints(),
                            new MachineSize(size.orElse(USUAL_SLOTS), unused -> false, true),
                            new MachineSize(size, unused -> lacksTemplate, false)));
        }
        // The autoscaler uses the stated size only when scaling from zero, and otherwise copies a node.
        int present = Math.min(group.replicas(), members.isEmpty() ? nodes.size() : members.size());
        if (!isSized || present > 0) {
            addGroup(group, pool.name(), title, present, pool.maxNodes());
        }
    }

    /** The nodes that could be machines of this size, given that the system reserves part of it. */
    private NodeSet ofAbout(Resources size) {
        long cpu = size.count(Resources.CPU);
        return nodes.allocatable(Resources.CPU)
                .below(Saturating.add(cpu, 1))
                .minus(nodes.allocatable(Resources.CPU).below(cpu / 2 + 1));
    }

    /** Offers with the same title are treated as one pool, so pools with the same name are numbered. */
    private String distinct(String title) {
        int number = titles.merge(title, 1, Integer::sum);
        return number == 1 ? title : title + " (" + number + ")";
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

    private void addGroups(AutoscalerStatus status) {
        if (!takesGroups(status.key(), status.groups().size())) {
            return;
        }
        if (!status.understood()) {
            addUnseen(status.key(), "cluster-autoscaler (it lists no groups yet)");
        }
        for (AutoscalerStatus.Group group : status.groups()) {
            String name = group.shortName();
            int size = Math.min(group.target(), group.registered());
            Set<String> known = size > 0 ? ofMachines : described;
            boolean isKnown = declared.contains(name)
                    || declared.contains(group.name())
                    || known.contains(name)
                    || known.contains(group.name());
            if (!isKnown) {
                addGroup(status, name, distinct("cluster-autoscaler group " + name), size, group.maxSize());
            }
        }
    }

    /** An autoscaler whose pools were not read counts only if the cluster shows a sign of it. */
    private void addUnseen(Platform platform, List<Provisioner.Running> running) {
        for (Provisioner provisioner : Provisioner.values()) {
            boolean isAutoscaler = provisioner == Provisioner.CLUSTER_AUTOSCALER;
            boolean isHidden = platform.isCloud()
                    && ((isAutoscaler && unreadable.contains(Kind.CONFIG_MAP))
                            || (provisioner == Provisioner.KARPENTER && unreadable.contains(Kind.NODE_POOL)));
            boolean isKnown =
                    read.contains(provisioner) || (!declared.isEmpty() && provisioner != Provisioner.KARPENTER);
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
        if (titles.putIfAbsent(title, 1) == null) {
            pools.add(Pool.unseen(title));
        }
    }

    private void addGroup(ClusterObject source, String name, String title, int size, int maxSize) {
        if (size < maxSize) {
            Pool.Kind kind = size == 0 ? Pool.Kind.UNDECLARED : Pool.Kind.LIKE_EXISTING;
            pools.add(new Pool(
                    name, title, kind, maxSize - size, true, Pool.Shape.ANY, Resources.NONE, Resources.NONE, source));
            if (kind == Pool.Kind.UNDECLARED) {
                signs.add(
                        new AutoscalerSign(source.key(), title + " (it has no node to show what its nodes are like)"));
            }
        }
    }

    private void add(DeclaredPool pool, @Nullable ClusterObject source, String title, int spare, Pool.Shape shape) {
        pools.add(new Pool(
                pool.name(),
                title,
                Pool.Kind.DESCRIBED,
                Math.max(0, spare),
                true,
                shape,
                Resources.NONE,
                Resources.NONE,
                source));
    }

    /** Standard labels, which any node may have, do not identify a pool's nodes. */
    private static boolean isIdentified(DeclaredPool pool) {
        return !pool.labels().keySet().stream().allMatch(NodeLabels::isStandard);
    }

    /** The existing nodes that belong to the pool. */
    private NodeSet members(DeclaredPool pool) {
        return !isIdentified(pool)
                ? NodeSet.NONE
                : nodes.matchingAll(Requirement.equal(pool.labels()))
                        .where(node -> nodes.node(node).taints().containsAll(pool.taints()));
    }

    /** New nodes also get the labels that the pool's existing nodes have and its declaration leaves out. */
    private NodeLabels labels(DeclaredPool pool, NodeSet members) {
        List<Requirement> labels = new ArrayList<>(Requirement.equal(pool.labels()));
        for (String key : nodes.labelKeys()) {
            LabelIndex index = nodes.label(key);
            if (index.labelled().intersects(members)
                    && !key.equals(Labels.HOSTNAME)
                    && !NodeLabels.isStandard(Labels.stable(key))) {
                labels.add(new Requirement(key, Requirement.Operator.IN, index.valuesOn(members)));
            }
        }
        return NodeLabels.STANDARD.narrowed(labels);
    }
}
