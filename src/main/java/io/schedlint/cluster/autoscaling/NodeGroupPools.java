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
import io.schedlint.model.node.DeclaredPool;
import io.schedlint.model.node.MachineGroup;
import io.schedlint.model.node.MachineTemplate;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.AutoscalerFlags;
import io.schedlint.model.settings.ClusterSettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns cluster-autoscaler's groups into pools. The settings, a machine group or the autoscaler's status may describe each. */
final class NodeGroupPools {
    private static final List<String> OPENSHIFT_KEYS = List.of("node-role.kubernetes.io/worker", "node.openshift.io/");
    private static final Resources USUAL_SLOTS = Resources.of(Map.of(Resources.PODS, Quantity.of(110)));

    /** A group as an autoscaler's status lists it. */
    private record Listed(AutoscalerStatus status, AutoscalerStatus.Group group, NodeSet members) {}

    private final NodeTable nodes;
    private final ClusterSettings settings;
    private final PoolSources sources;
    private final Predicate<Taint> passes;
    private final GroupMembers groupMembers;
    private final Map<String, AutoscalerFlags> flagsByNamespace = new HashMap<>();

    /** By their full and their short names. Only the administrators' namespaces count. */
    private final Map<String, Listed> listed = new HashMap<>();

    private final Set<String> declared;

    /** The names of the machine groups whose node size is known. */
    private final Set<String> described = new HashSet<>();

    /** The names of all machine groups. */
    private final Set<String> ofMachines = new HashSet<>();

    private final Map<String, Integer> titles = new HashMap<>();

    /** @param passes whether a taint is temporary */
    NodeGroupPools(
            NodeTable nodes,
            PoolSources sources,
            ClusterSettings settings,
            Predicate<Taint> passes,
            List<Provisioner.Running> running) {
        this.nodes = nodes;
        this.sources = sources;
        this.settings = settings;
        this.passes = passes;
        groupMembers = new GroupMembers(nodes);
        declared = settings.nodePools().stream().map(DeclaredPool::name).collect(Collectors.toSet());
        running.stream()
                .filter(pod -> pod.provisioner() == Provisioner.CLUSTER_AUTOSCALER)
                .forEach(pod -> flagsByNamespace.put(pod.pod().namespace(), pod.flags()));
        for (AutoscalerStatus status : sources.list(Kind.CONFIG_MAP, AutoscalerStatus.class)) {
            if (isTrusted(status)) {
                for (Listed group : list(status)) {
                    listed.put(group.group().name(), group);
                    listed.putIfAbsent(group.group().shortName(), group);
                }
            }
        }
    }

    Pool of(DeclaredPool pool) {
        NodeSet members = members(pool);
        boolean isSized = !pool.allocatable().isEmpty();
        NodeGroupTemplate template = new NodeGroupTemplate(
                state(listed.get(pool.name()), members.size(), pool.maxNodes()),
                () -> members.isEmpty() ? ModelNode.declared(pool, pool.allocatable(), nodes) : model(members));
        Pool.Shape shape = Pool.Shape.of(
                labels(pool, members), pool.taints(), new MachineSize(pool.allocatable(), unused -> !isSized, true));
        return pool(pool.name(), "node pool " + pool.name(), Pool.Kind.DESCRIBED, shape, null, members, template);
    }

    /** The autoscaler uses the stated size only when scaling from zero, and otherwise copies a node. So there may be two pools. */
    List<Pool> of(MachineGroup group) {
        DeclaredPool pool = group.pool();
        if (declared.contains(pool.name())) {
            return List.of();
        }
        String title = distinct(group.key().kind().title() + " " + pool.name());
        ClusterObject machine = group.template() == null ? null : sources.get(group.template());
        Resources size =
                pool.allocatable().orElse(machine instanceof MachineTemplate found ? found.capacity() : Resources.NONE);
        boolean isSized = size.has(Resources.CPU) && size.has(Resources.MEMORY);
        Listed inStatus = listed.get(namesOf(group).get(0));
        NodeSet labelled = members(pool);
        NodeSet members = inStatus != null && !inStatus.members().isEmpty() ? inStatus.members() : labelled;
        int present = Math.min(group.replicas(), members.isEmpty() ? nodes.size() : members.size());
        Supplier<ModelNode> model = () -> {
            if (inStatus == null && !isTrusted(group)) {
                return ModelNode.UNKNOWN;
            }
            return present == 0 ? ModelNode.declared(pool, size, nodes) : model(members);
        };
        List<Pool> pools = new ArrayList<>();
        ofMachines.addAll(namesOf(group));
        if (isSized) {
            described.addAll(namesOf(group));
            NodeLabels labels = labels(pool, labelled)
                    .opening(key -> group.key().kind().equals(Kind.OPENSHIFT_MACHINE_SET)
                            && OPENSHIFT_KEYS.stream().anyMatch(key::startsWith));
            boolean lacksTemplate = group.template() != null && machine == null;
            // A machine that was asked for may not be a node yet.
            NodeSet arrived = isIdentified(pool) ? labelled : ofAbout(size);
            Pool.Shape shape = Pool.Shape.of(
                    labels,
                    pool.taints(),
                    new MachineSize(size.orElse(USUAL_SLOTS), unused -> false, true),
                    new MachineSize(size, unused -> lacksTemplate, false));
            NodeGroupTemplate.State state =
                    state(inStatus, Math.min(group.replicas(), arrived.size()), pool.maxNodes());
            pools.add(pool(
                    pool.name(),
                    title,
                    Pool.Kind.DESCRIBED,
                    shape,
                    group,
                    members,
                    new NodeGroupTemplate(state, model)));
        }
        if (!isSized || present > 0) {
            NodeGroupTemplate template = new NodeGroupTemplate(state(inStatus, present, pool.maxNodes()), model);
            pools.add(copying(pool.name(), title, group, members.orElse(nodes.all()), template));
        }
        return pools;
    }

    /** The groups that nothing else describes. Call it after the machine groups. */
    List<Pool> of(AutoscalerStatus status) {
        List<Listed> groups = list(status);
        NodeSet candidates =
                groupMembers.candidates(groups.stream().map(Listed::members).toList());
        List<Pool> pools = new ArrayList<>();
        for (Listed entry : groups) {
            AutoscalerStatus.Group group = entry.group();
            Set<String> known = group.size() > 0 ? ofMachines : described;
            if (Stream.of(group.name(), group.shortName())
                    .noneMatch(name -> declared.contains(name) || known.contains(name))) {
                NodeGroupTemplate template = new NodeGroupTemplate(
                        state(entry, group.size(), group.maxSize()),
                        () -> isTrusted(status) ? model(entry.members()) : ModelNode.UNKNOWN);
                String title = distinct("cluster-autoscaler group " + group.shortName());
                pools.add(copying(
                        group.shortName(),
                        title,
                        status,
                        entry.members().orElse(candidates).orElse(nodes.all()),
                        template));
            }
        }
        return pools;
    }

    /** A tenant can create these objects too, and must not be able to make promises to other tenants. */
    private boolean isTrusted(ClusterObject object) {
        return settings.isAutoscalerNamespace(object.key().namespace());
    }

    private List<Listed> list(AutoscalerStatus status) {
        List<AutoscalerStatus.Group> groups =
                status.groups().size() > Pools.MOST_GROUPS_IN_A_NAMESPACE ? List.of() : status.groups();
        Map<String, NodeSet> members = groupMembers.of(groups);
        return groups.stream()
                .map(group -> new Listed(status, group, members.getOrDefault(group.name(), NodeSet.NONE)))
                .toList();
    }

    private ModelNode model(NodeSet members) {
        return members.isEmpty()
                ? ModelNode.UNKNOWN
                : ModelNode.of(members.stream().mapToObj(nodes::node).toList(), passes);
    }

    private NodeGroupTemplate.State state(@Nullable Listed entry, int size, int maxSize) {
        return entry == null
                ? new NodeGroupTemplate.State(
                        size, maxSize, AutoscalerStatus.Health.HEALTHY, true, AutoscalerFlags.DEFAULTS)
                : new NodeGroupTemplate.State(
                        size,
                        maxSize,
                        entry.group().health(),
                        entry.status().isClusterHealthy(),
                        flagsByNamespace.getOrDefault(entry.status().key().namespace(), AutoscalerFlags.DEFAULTS));
    }

    /** If all of its nodes are cordoned, the autoscaler asks the cloud, whose template lacks the taints that were added by hand. */
    private Pool copying(String name, String title, ClusterObject source, NodeSet members, NodeGroupTemplate template) {
        boolean hasNoModel = template.state().size() == 0
                || (nodes.cordoned().covers(members)
                        && members.stream()
                                .anyMatch(node ->
                                        !nodes.node(node).taints().stream().allMatch(passes)));
        return pool(
                name,
                title,
                hasNoModel ? Pool.Kind.UNDECLARED : Pool.Kind.LIKE_EXISTING,
                Pool.Shape.ANY,
                source,
                members,
                template);
    }

    /** Other groups may shrink, so {@code --max-nodes-total} limits a group only by its own size. */
    private Pool pool(
            String name,
            String title,
            Pool.Kind kind,
            Pool.Shape shape,
            @Nullable ClusterObject source,
            NodeSet members,
            NodeGroupTemplate template) {
        NodeGroupTemplate.State state = template.state();
        int total = state.flags().maxNodesTotal() == 0
                ? Integer.MAX_VALUE
                : state.flags().maxNodesTotal();
        boolean isReady =
                state.health() == AutoscalerStatus.Health.HEALTHY && state.isClusterHealthy() && nodes.size() < total;
        int spare = Math.max(0, Math.min(state.maxSize(), total) - state.size());
        return new Pool(name, title, kind, spare, isReady, shape, Resources.NONE, source, members, template);
    }

    /** The names under which cluster-autoscaler's status may list a machine group. */
    private List<String> namesOf(MachineGroup group) {
        ObjectKey key = group.key();
        String full = key.kind().title() + "/" + key.namespace() + "/" + key.name();
        return settings.isAutoscalerNamespace(key.namespace()) ? List.of(full, key.name()) : List.of(full);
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
