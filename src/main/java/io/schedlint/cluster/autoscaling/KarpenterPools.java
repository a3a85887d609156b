package io.schedlint.cluster.autoscaling;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Requirement;
import io.schedlint.model.ValueSet;
import io.schedlint.model.node.KarpenterPool;
import io.schedlint.model.node.Node;
import io.schedlint.model.node.NodeClass;
import io.schedlint.model.node.NodeOverlay;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Reads a Karpenter NodePool as Karpenter does when it matches a pending pod to it. */
final class KarpenterPools {
    static final String POOL_LABEL = "karpenter.sh/nodepool";
    private static final String AZURE = "karpenter.azure.com";
    private static final Set<String> AWS = Set.of(Kind.EC2_NODE_CLASS.group(), "eks.amazonaws.com");

    private final KarpenterPool pool;
    private final List<NodeOverlay> overlays;
    private final boolean lacksOverlays;
    private final String prefix;
    private final NodeLabels labels;
    /** Labels added to the pool's nodes after they started. Karpenter does not launch a node to satisfy them. */
    private final Map<String, List<String>> acquired = new HashMap<>();

    private final int members;
    private final Collection<Node> samples;

    KarpenterPools(KarpenterPool pool, NodeTable nodes, PoolSources sources, Set<Kind> unreadable) {
        this.pool = pool;
        overlays = sources.list(Kind.NODE_OVERLAY, NodeOverlay.class);
        lacksOverlays = unreadable.contains(Kind.NODE_OVERLAY);
        prefix = pool.nodeClassGroup() + (AWS.contains(pool.nodeClassGroup()) ? "/instance-" : "/sku-");
        NodeLabels promised = labels(pool, sources);
        NodeSet own = nodes.matching(Requirement.equal(POOL_LABEL, pool.name()));
        for (String key : nodes.labelKeys()) {
            if (promised.of(key).equals(ValueSet.ABSENT)
                    && nodes.label(key).labelled().intersects(own)) {
                acquired.put(key, nodes.label(key).valuesOn(own));
            }
        }
        labels = promised.opening(acquired::containsKey);
        members = pool.staticReplicas() == null
                ? 0
                : own.where(node -> !hasDrifted(nodes.node(node))).size();
        samples = own.stream()
                .mapToObj(nodes::node)
                .collect(Collectors.toMap(
                        node -> node.labels().getOrDefault(Labels.INSTANCE_TYPE, ""),
                        node -> node,
                        (first, other) ->
                                first.withAllocatable(first.allocatable().max(other.allocatable()))))
                .values();
    }

    Pool pool() {
        boolean isAtNodeLimit = pool.limits().has(KarpenterPool.NODES)
                && !pool.limits()
                        .get(KarpenterPool.NODES)
                        .exceeds(pool.provisioned().get(KarpenterPool.NODES));
        return new Pool(
                pool.name(),
                "Karpenter NodePool " + pool.name(),
                Pool.Kind.DESCRIBED,
                maxNewNodes(),
                pool.ready() && !isAtNodeLimit,
                new Pool.Shape(labels, pool.taints(), this::machines, List.of()),
                pool.limits(),
                pool.provisioned(),
                pool);
    }

    /** Karpenter replaces a node that no longer matches its NodePool. */
    private boolean hasDrifted(Node node) {
        return !node.labels().entrySet().containsAll(pool.labels().entrySet())
                || !pool.taints().containsAll(node.taints())
                || pool.requirements().stream()
                        .anyMatch(requirement -> node.labels().containsKey(requirement.key())
                                && !requirement.accepts(node.labels().get(requirement.key())));
    }

    private static NodeLabels labels(KarpenterPool pool, PoolSources sources) {
        String group = pool.nodeClassGroup();
        List<Requirement> stated = new ArrayList<>(Requirement.equal(pool.labels()));
        stated.addAll(pool.requirements());
        stated.addAll(Requirement.equal(Map.of(
                POOL_LABEL,
                pool.name(),
                "karpenter.sh/registered",
                "true",
                "karpenter.sh/initialized",
                "true",
                group + "/" + pool.nodeClassKind().toLowerCase(Locale.ROOT),
                pool.nodeClassName())));
        stated.add(new Requirement(
                "karpenter.sh/capacity-type", Requirement.Operator.IN, List.of("on-demand", "spot", "reserved")));
        if (sources.get(ObjectKey.of(new Kind(group, pool.nodeClassKind()), pool.nodeClassName()))
                        instanceof NodeClass nodeClass
                && !nodeClass.zones().isEmpty()) {
            stated.add(new Requirement(Labels.ZONE, Requirement.Operator.IN, nodeClass.zones()));
        }
        return NodeLabels.STANDARD
                .narrowed(stated)
                .opening(key -> key.startsWith(group + "/")
                        || (group.equals(AZURE) && key.startsWith("kubernetes.azure.com/")));
    }

    /** On an idle cluster Karpenter may replace all of its nodes, so the whole limit is available. */
    private long maxNewNodes() {
        if (pool.staticReplicas() != null) {
            return Math.max(0, pool.staticReplicas() - members);
        }
        return pool.limits().has(KarpenterPool.NODES) ? pool.limits().count(KarpenterPool.NODES) : Long.MAX_VALUE;
    }

    private List<MachineSize> machines(NodeLabels wanted) {
        List<MachineSize> machines = machinesAtStart(wanted);
        for (Map.Entry<String, List<String>> label : acquired.entrySet()) {
            ValueSet values = wanted.of(label.getKey());
            if (!values.mayBeAbsent()) {
                if (label.getValue().stream().noneMatch(values::has)) {
                    return List.of();
                }
                machines.replaceAll(MachineSize::unlikely);
            }
        }
        return machines;
    }

    private List<MachineSize> machinesAtStart(NodeLabels wanted) {
        Set<String> overlaid = overlays.stream()
                .filter(overlay -> wanted.opening(unused -> true).meeting(overlay.requirements()) != null)
                .flatMap(overlay -> overlay.resources().stream())
                .collect(Collectors.toSet());
        Predicate<String> devices = name -> overlaid.contains(name)
                || name.startsWith("vpc.amazonaws.com/")
                || (!InstanceCatalogue.isAccelerator(name)
                        && (pool.limits().has(name) || pool.provisioned().has(name)));
        List<MachineSize> machines = new ArrayList<>(new InstanceCatalogue(prefix, wanted, devices).machines());
        if (lacksOverlays) {
            List.copyOf(machines)
                    .forEach(machine -> machines.add(new MachineSize(machine.size(), unused -> true, false)));
        }
        // The pool can launch another node like one that it has, whatever the instance catalogue says.
        for (Node node : samples) {
            if (wanted.stated().keySet().stream()
                    .filter(this::describesMachine)
                    .allMatch(key -> isAsWanted(node, key, wanted.of(key)))) {
                machines.add(new MachineSize(node.allocatable().max(node.devices()), devices, true));
            }
        }
        return machines;
    }

    private boolean isAsWanted(Node node, String key, ValueSet wanted) {
        String value = node.labels().get(key);
        return value != null ? wanted.has(value) : wanted.mayBeAbsent() || wanted.equals(labels.of(key));
    }

    private boolean describesMachine(String key) {
        return key.startsWith(prefix) || key.equals(Labels.INSTANCE_TYPE);
    }
}
