package io.schedlint.cluster.autoscaling;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.cluster.nodes.ResourceColumn;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.Lazy;
import io.schedlint.model.Quantity;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.Saturating;
import io.schedlint.model.ValueSet;
import io.schedlint.model.node.KarpenterPool;
import io.schedlint.model.node.Node;
import io.schedlint.model.node.NodeClaim;
import io.schedlint.model.node.NodeClass;
import io.schedlint.model.node.NodeOverlay;
import io.schedlint.model.node.Taint;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The nodes that a Karpenter NodePool is known to be able to launch: those of the types that it has, or that the table lists. */
public final class NodePoolTemplate implements NodeTemplate {
    static final String CAPACITY_TYPE = "karpenter.sh/capacity-type";

    /** Karpenter does not know about the resources that device plugins add. */
    private static final Predicate<String> IS_KNOWN_TO_KARPENTER = name ->
            !Resources.isDevice(name) || InstanceCatalogue.isAccelerator(name) || name.startsWith("vpc.amazonaws.com/");

    private final KarpenterPool pool;
    private final NodeLabels labels;
    private final NodeTable nodes;
    private final NodeSet members;
    private final PoolSources sources;
    private final @Nullable AwsInstanceTypes table;
    private final Lazy<List<NodeClaim>> claims = new Lazy<>(this::findClaims);
    private final Lazy<List<Machine>> seen = new Lazy<>(this::findSeen);
    private final Lazy<List<Machine>> listed = new Lazy<>(this::findListed);
    private final Lazy<Resources> provisioned = new Lazy<>(this::sumCapacity);

    NodePoolTemplate(KarpenterPool pool, NodeLabels labels, NodeTable nodes, NodeSet members, PoolSources sources) {
        this.pool = pool;
        this.labels = labels;
        this.nodes = nodes;
        this.members = members;
        this.sources = sources;
        table = AwsInstanceTypes.of(pool.nodeClassGroup());
    }

    public KarpenterPool nodePool() {
        return pool;
    }

    /** How much of its limits is used. A machine that has not joined yet may be the one that a pod waits for, so it does not count. */
    public Resources provisioned() {
        return provisioned.get();
    }

    @Override
    public NodeLabels labels() {
        return labels;
    }

    @Override
    public List<Taint> taints() {
        return pool.taints();
    }

    @Override
    public List<Machine> machines(NodeLabels wanted) {
        Map<String, ValueSet> conditions = machineConditions(wanted);
        Map<String, Machine> byType = new LinkedHashMap<>();
        for (Machine machine : listed.get()) {
            if (conditions.entrySet().stream()
                    .allMatch(condition -> isListedAs(machine, condition.getKey(), condition.getValue()))) {
                byType.put(machine.type(), machine);
            }
        }
        for (Machine machine : seen.get()) {
            if (conditions.entrySet().stream()
                    .allMatch(condition -> isSeenAs(machine, condition.getKey(), condition.getValue()))) {
                byType.put(machine.type(), machine);
            }
        }
        return byType.values().stream()
                .map(machine -> overlaid(machine, wanted))
                .sorted(Machine.CHEAPEST_FIRST)
                .toList();
    }

    /** The types of the table that cannot be ruled out. Null unless the labels allow only its families. */
    @Nullable
    List<Machine> allPossible(NodeLabels wanted) {
        AwsInstanceTypes types = table;
        if (types == null || !types.hasAll(wanted)) {
            return null;
        }
        Map<String, ValueSet> conditions = machineConditions(wanted);
        conditions.keySet().removeIf(key -> !types.describes(key) || key.equals(Labels.OS));
        return listed.get().stream()
                .filter(machine -> conditions.entrySet().stream()
                        .allMatch(condition -> isListedAs(machine, condition.getKey(), condition.getValue())))
                .toList();
    }

    @Override
    public List<String> values(String key, NodeLabels wanted) {
        ValueSet allowed = wanted.of(key);
        if (describesMachine(key)) {
            return machines(wanted).stream()
                    .map(machine -> machine.labels().get(key))
                    .filter(Objects::nonNull)
                    .distinct()
                    .toList();
        }
        // A capacity reservation may not exist, or may be used up.
        Predicate<String> isAvailable =
                value -> allowed.has(value) && !(key.equals(CAPACITY_TYPE) && value.equals("reserved"));
        if (isChosenByCloud(key)) {
            return nodes.label(key).values().stream().filter(isAvailable).toList();
        }
        return (allowed.isAllBut() ? Stream.ofNullable(allowed.example()) : allowed.values().stream())
                .filter(isAvailable)
                .toList();
    }

    @Override
    public boolean mayHaveOtherMachines(NodeLabels wanted) {
        AwsInstanceTypes types = table;
        return types == null
                || !types.hasAll(wanted)
                || !wanted.of(Labels.OS).has("linux")
                || !wanted.stated().keySet().stream().allMatch(types::describes);
    }

    /** Whether a smaller machine than the known ones may fit within the limits. */
    public boolean mayHaveSmallerMachines() {
        return table == null;
    }

    @Override
    public boolean mayHaveOtherValues(String key) {
        if (isChosenByCloud(key) || describesMachine(key)) {
            return labels.of(key).isAllBut();
        }
        return key.equals(CAPACITY_TYPE)
                && labels.of(key).has("reserved")
                && nodes.label(key).nodesWith("reserved") > 0;
    }

    @Override
    public boolean mayLackTaints() {
        return false;
    }

    public boolean describesMachine(String key) {
        return key.equals(Labels.INSTANCE_TYPE)
                || key.equals(Labels.ARCH)
                || key.equals(Labels.OS)
                || key.startsWith(KarpenterPools.machinePrefix(pool));
    }

    /** Such as the zone, if neither the NodePool nor its NodeClass lists any. */
    private boolean isChosenByCloud(String key) {
        return labels.open().test(key) && labels.of(key).isAllBut();
    }

    private Map<String, ValueSet> machineConditions(NodeLabels wanted) {
        Map<String, ValueSet> conditions = new HashMap<>(wanted.stated());
        conditions.keySet().removeIf(key -> !describesMachine(key));
        return conditions;
    }

    private boolean isListedAs(Machine machine, String key, ValueSet wanted) {
        String value = machine.labels().get(key);
        return value != null ? wanted.has(value) : wanted.mayBeAbsent() && table != null && table.describes(key);
    }

    /** A machine that the NodePool has launched meets the NodePool's own requirements, even if it lacks the label. */
    private boolean isSeenAs(Machine machine, String key, ValueSet wanted) {
        String value = machine.labels().get(key);
        return value != null ? wanted.has(value) : wanted.mayBeAbsent() || wanted.equals(labels.of(key));
    }

    private Machine overlaid(Machine machine, NodeLabels wanted) {
        Resources added = Resources.NONE;
        for (NodeOverlay overlay : sources.list(Kind.NODE_OVERLAY, NodeOverlay.class)) {
            boolean applies = overlay.requirements().stream()
                    .allMatch(requirement -> describesMachine(requirement.key())
                            ? requirement.matches(machine.labels())
                            : wanted.of(requirement.key()).implies(requirement));
            added = applies ? added.orElse(overlay.capacity()) : added;
        }
        return added.isEmpty()
                ? machine
                : new Machine(
                        machine.labels(),
                        added.orElse(machine.capacity()),
                        added.orElse(machine.allocatable()),
                        machine.model());
    }

    private List<Machine> findListed() {
        if (table == null) {
            return List.of();
        }
        ClusterObject found = sources.get(KarpenterPools.nodeClassKey(pool));
        return table.machines().stream()
                .filter(machine -> machine.labels().entrySet().stream()
                        .allMatch(label -> label.getKey().equals(Labels.OS)
                                || labels.of(label.getKey()).has(label.getValue())))
                .map(machine -> found instanceof NodeClass nodeClass
                        ? AwsInstanceTypes.configured(machine, nodeClass)
                        : machine)
                .toList();
    }

    private List<NodeClaim> findClaims() {
        return sources.list(NodeClaim.KIND, NodeClaim.class).stream()
                .filter(claim -> pool.name().equals(claim.labels().get(KarpenterPools.POOL_LABEL)))
                .toList();
    }

    /** A NodeClaim shows the size that Karpenter expects, which a node's may differ from. */
    private List<Machine> findSeen() {
        Map<String, Machine> byType = new TreeMap<>();
        members.stream()
                .mapToObj(nodes::node)
                .filter(node -> node.allocatable().has(Resources.CPU))
                .forEach(node -> byType.computeIfAbsent(
                        node.labels().getOrDefault(Labels.INSTANCE_TYPE, ""),
                        unused -> machine(node.labels(), capacityOf(node), node.allocatable(), node.name())));
        Set<String> claimed = new HashSet<>();
        for (NodeClaim claim : claims.get()) {
            String type = claim.labels().getOrDefault(Labels.INSTANCE_TYPE, "");
            if (claimed.add(type)) {
                Machine node = byType.get(type);
                byType.put(
                        type,
                        machine(
                                claim.labels(),
                                claim.capacity(),
                                claim.allocatable(),
                                node == null ? "" : node.model()));
            }
        }
        return List.copyOf(byType.values());
    }

    private Machine machine(Map<String, String> all, Resources capacity, Resources allocatable, String model) {
        Map<String, String> own = new HashMap<>(all);
        own.keySet().removeIf(key -> !describesMachine(key));
        Map<String, Quantity> offered = new HashMap<>(allocatable.amounts());
        offered.keySet().removeIf(IS_KNOWN_TO_KARPENTER.negate());
        // Sharing advertises one GPU many times, and a new node advertises none. Karpenter counts the cards.
        String cards = own.getOrDefault(KarpenterPools.machinePrefix(pool) + "gpu-count", "");
        if (Requirement.isInteger(cards)
                && "nvidia".equals(own.get(KarpenterPools.machinePrefix(pool) + "gpu-manufacturer"))) {
            offered.put(Resources.NVIDIA_GPU, Quantity.of(Math.max(0, Long.parseLong(cards))));
        }
        return new Machine(own, capacity, Resources.of(offered), model);
    }

    /** A view does not keep a node's capacity. The kubelet reserves less than one cpu. */
    private static Resources capacityOf(Node node) {
        return node.allocatable()
                .with(
                        Resources.CPU,
                        Quantity.of(node.allocatable().get(Resources.CPU).units()));
    }

    /** The status lags behind the nodes, and a NodePool that comes from a file has none. */
    private Resources sumCapacity() {
        Resources launching = claims.get().stream()
                .filter(claim -> !claim.hasNode())
                .map(claim -> claim.capacity().with(KarpenterPool.NODES, Quantity.of(1)))
                .reduce(Resources.NONE, Resources::plus);
        return pool.provisioned().minus(launching).max(capacityOf(members));
    }

    /** The least that these nodes count against the limits. */
    public Resources capacityOf(NodeSet some) {
        Map<String, Quantity> sums = new HashMap<>();
        for (String resource : pool.limits().names()) {
            ResourceColumn amounts = nodes.allocatable(resource);
            IntToLongFunction units = node ->
                    resource.equals(Resources.CPU) ? new Quantity(amounts.get(node), false).units() : amounts.get(node);
            // Sharing advertises one device many times.
            long sum = Resources.isDevice(resource)
                    ? 0
                    : some.stream().mapToLong(units).reduce(0, Saturating::add);
            sums.put(resource, new Quantity(Saturating.multiply(sum, 1000), Resources.isBytes(resource)));
        }
        return Resources.of(sums).with(KarpenterPool.NODES, Quantity.of(some.size()));
    }
}
