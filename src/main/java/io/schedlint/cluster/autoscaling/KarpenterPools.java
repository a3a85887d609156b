package io.schedlint.cluster.autoscaling;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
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
    private static final Set<String> WELL_KNOWN_KEYS = Set.of(
            Labels.OS,
            Labels.ARCH,
            Labels.INSTANCE_TYPE,
            Labels.ZONE,
            Labels.REGION,
            "topology.k8s.aws/zone-id",
            "node.kubernetes.io/windows-build");

    private final KarpenterPool pool;
    private final List<NodeOverlay> overlays;
    private final boolean lacksOverlays;
    private final String prefix;
    private final NodeLabels labels;
    /** Labels added to the pool's nodes after they started. Karpenter does not launch a node to satisfy them. */
    private final Map<String, List<String>> acquired = new HashMap<>();

    private final NodeSet own;
    private final NodePoolTemplate template;
    private final int members;
    private final Collection<Node> samples;

    KarpenterPools(KarpenterPool pool, NodeTable nodes, PoolSources sources, Set<Kind> unreadable) {
        this.pool = pool;
        overlays = sources.list(Kind.NODE_OVERLAY, NodeOverlay.class);
        lacksOverlays = unreadable.contains(Kind.NODE_OVERLAY);
        prefix = machinePrefix(pool);
        NodeLabels promised = labels(pool, sources);
        own = nodes.matching(Requirement.equal(POOL_LABEL, pool.name()));
        template = new NodePoolTemplate(pool, promised, nodes, own, sources);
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

    /** The start of the label keys that describe a machine. */
    static String machinePrefix(KarpenterPool pool) {
        return pool.nodeClassGroup() + (AwsInstanceTypes.of(pool.nodeClassGroup()) != null ? "/instance-" : "/sku-");
    }

    static ObjectKey nodeClassKey(KarpenterPool pool) {
        return ObjectKey.of(new Kind(pool.nodeClassGroup(), pool.nodeClassKind()), pool.nodeClassName());
    }

    /** A static NodePool makes its replicas whatever the pods need, so it has no template. */
    Pool pool() {
        Integer replicas = pool.staticReplicas();
        return new Pool(
                pool.name(),
                "NodePool " + pool.name(),
                Pool.Kind.DESCRIBED,
                replicas == null ? Long.MAX_VALUE : Math.max(0, replicas - members),
                pool.ready(),
                new Pool.Shape(labels, pool.taints(), this::machines, List.of()),
                // Karpenter can overshoot its limit on the number of nodes, so that proves nothing.
                pool.limits().without(KarpenterPool.NODES),
                pool,
                own,
                replicas == null ? template : null);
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
                NodePoolTemplate.CAPACITY_TYPE, Requirement.Operator.IN, List.of("on-demand", "spot", "reserved")));
        if (sources.get(nodeClassKey(pool)) instanceof NodeClass nodeClass
                && !nodeClass.zones().isEmpty()) {
            stated.add(new Requirement(Labels.ZONE, Requirement.Operator.IN, nodeClass.zones()));
        }
        return new NodeLabels(NodeLabels.STANDARD.stated(), WELL_KNOWN_KEYS::contains)
                .narrowed(stated)
                .opening(key -> key.startsWith(group + "/")
                        || (group.equals(AZURE) && key.startsWith("kubernetes.azure.com/")));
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
                .flatMap(overlay -> overlay.capacity().names().stream())
                .collect(Collectors.toSet());
        Predicate<String> devices = name -> overlaid.contains(name)
                || name.startsWith("vpc.amazonaws.com/")
                || (!InstanceCatalogue.isAccelerator(name)
                        && (pool.limits().has(name) || pool.provisioned().has(name)));
        List<Machine> types = template.allPossible(wanted);
        List<MachineSize> machines = new ArrayList<>(
                types == null ? new InstanceCatalogue(prefix, wanted, devices).machines() : sizes(types, devices));
        if (lacksOverlays) {
            List.copyOf(machines)
                    .forEach(machine -> machines.add(new MachineSize(machine.size(), unused -> true, false)));
        }
        // The pool can launch another node like one that it has, whatever the instance catalogue says.
        for (Node node : samples) {
            if (wanted.stated().keySet().stream()
                    .filter(this::describesMachine)
                    .allMatch(key -> isAsWanted(node, key, wanted.of(key)))) {
                machines.add(new MachineSize(
                        node.allocatable().max(node.devices()), devices, true, leastCapacity(node.allocatable())));
            }
        }
        return machines;
    }

    /** A kubelet may be told to reserve less than its default, so a machine's whole capacity cannot be ruled out. */
    private static List<MachineSize> sizes(List<Machine> types, Predicate<String> devices) {
        List<MachineSize> sizes = new ArrayList<>();
        for (Machine type : types) {
            Resources usual = type.allocatable().without(Resources.PODS).without(Resources.EPHEMERAL_STORAGE);
            Resources whole = type.capacity()
                    .with(
                            Resources.MEMORY,
                            new Quantity(
                                    (long) (type.capacity()
                                                    .get(Resources.MEMORY)
                                                    .millis()
                                            / 0.92),
                                    true));
            Resources counted = type.capacity().with(Resources.MEMORY, usual.get(Resources.MEMORY));
            Predicate<String> more =
                    usual.has(Resources.NVIDIA_GPU) ? devices.or(Resources.NVIDIA_GPU::equals) : devices;
            sizes.add(new MachineSize(usual, more, true, counted));
            sizes.add(new MachineSize(whole, more, false, counted));
        }
        return sizes;
    }

    private static Resources leastCapacity(Resources allocatable) {
        return Resources.of(Map.of(
                Resources.CPU, Quantity.of(allocatable.get(Resources.CPU).units()),
                Resources.MEMORY, allocatable.get(Resources.MEMORY)));
    }

    private boolean isAsWanted(Node node, String key, ValueSet wanted) {
        String value = node.labels().get(key);
        return value != null ? wanted.has(value) : wanted.mayBeAbsent() || wanted.equals(labels.of(key));
    }

    private boolean describesMachine(String key) {
        return key.startsWith(prefix) || key.equals(Labels.INSTANCE_TYPE) || key.equals(Labels.ARCH);
    }
}
