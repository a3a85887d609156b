package io.schedlint.cluster.growth;

import io.schedlint.cluster.nodes.LabelIndex;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.Quantity;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.node.AutoscalerStatus;
import io.schedlint.model.node.DeclaredPool;
import io.schedlint.model.node.KarpenterPool;
import io.schedlint.model.node.MachineGroup;
import io.schedlint.model.settings.ClusterSettings.Provisioning;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Gathers every source of new nodes into pools. Declared pools come first: they describe the autoscaler's groups. */
public final class Pools {
    /** What the kubelet and the cloud put on every node, whether or not a declaration repeats it. */
    static final List<String> STANDARD_KEYS =
            List.of(Labels.OS, Labels.ARCH, Labels.INSTANCE_TYPE, "node.kubernetes.io/windows-build", "topology.");

    static final List<Requirement> STANDARD_VALUES = List.of(
            new Requirement(Labels.OS, Requirement.Operator.IN, List.of("linux", "windows")),
            new Requirement(
                    Labels.ARCH,
                    Requirement.Operator.IN,
                    List.of("amd64", "arm64", "arm", "ppc64le", "s390x", "riscv64")));

    private final NodeTable nodes;
    private final List<Pool> pools = new ArrayList<>();

    public Pools(NodeTable nodes) {
        this.nodes = nodes;
    }

    public List<Pool> list() {
        return List.copyOf(pools);
    }

    public Pools declared(List<DeclaredPool> declared) {
        for (DeclaredPool pool : declared) {
            NodeSet members = members(pool);
            add(pool, "node pool " + pool.name(), pool.maxNodes() - members.size(), members);
        }
        return this;
    }

    public Pools machines(List<MachineGroup> groups) {
        for (MachineGroup group : groups) {
            DeclaredPool pool = group.pool();
            String title = group.key().kind().title() + " " + pool.name();
            NodeSet members = members(pool);
            // A machine that was asked for may not be a node yet.
            int spare = pool.maxNodes() - Math.min(group.replicas(), members.isEmpty() ? nodes.size() : members.size());
            if (!pool.allocatable().isEmpty()) {
                add(pool, title, spare, members);
            } else if (!isDeclared(pool.name())) {
                addGroup(pool.name(), title, group.replicas(), pool.maxNodes());
            }
        }
        return this;
    }

    public Pools karpenter(List<KarpenterPool> nodePools) {
        nodePools.stream()
                .filter(pool -> !pool.deleting())
                .map(KarpenterPools::of)
                .forEach(pools::add);
        return this;
    }

    public Pools autoscaler(List<AutoscalerStatus> statuses) {
        for (AutoscalerStatus status : statuses) {
            if (!status.understood()) {
                pools.add(Pool.unlimited(
                        "cluster-autoscaler (it lists no groups yet)", Pool.Kind.UNKNOWN, Pool.Shape.ANY));
            }
            for (AutoscalerStatus.Group group : status.groups()) {
                // Some providers name a group by a path or an address that ends in its name.
                String name = group.name().substring(group.name().lastIndexOf('/') + 1);
                if (!isDeclared(name) && !isDeclared(group.name())) {
                    int size = Math.min(group.target(), group.registered());
                    addGroup(name, "cluster-autoscaler group " + name, size, group.maxSize());
                }
            }
        }
        return this;
    }

    public Pools onDemand(Provisioning provisioning) {
        switch (provisioning) {
            case GKE_AUTOPILOT -> pools.add(Pool.unlimited("GKE Autopilot", Pool.Kind.ON_DEMAND, gkeShape()));
            case GKE_AUTO_PROVISIONING ->
                pools.add(Pool.unlimited("GKE node auto-provisioning", Pool.Kind.ON_DEMAND, gkeShape()));
            case FARGATE -> pools.add(Pool.unlimited("Fargate", Pool.Kind.FARGATE, fargateShape()));
            case ANY ->
                pools.add(Pool.unlimited("the platform (provisioning: any)", Pool.Kind.UNKNOWN, Pool.Shape.ANY));
            case NONE, DETECT -> {}
        }
        return this;
    }

    /** A source that cannot be read counts only where the nodes suggest that it exists. */
    public Pools unreadable(Set<Kind> kinds) {
        if (kinds.contains(Kind.NODE_POOL)
                && nodes.label(KarpenterPools.POOL_LABEL).domainCount() > 0) {
            pools.add(Pool.unlimited("Karpenter (its NodePools could not be read)", Pool.Kind.UNKNOWN, Pool.Shape.ANY));
        }
        if (kinds.contains(Kind.CONFIG_MAP)
                && nodes.list().stream()
                        .anyMatch(node -> Set.of("aws", "gce", "azure").contains(node.provider()))) {
            pools.add(Pool.unlimited(
                    "cluster-autoscaler (its status could not be read)", Pool.Kind.UNKNOWN, Pool.Shape.ANY));
        }
        return this;
    }

    private boolean isDeclared(String name) {
        return pools.stream()
                .anyMatch(pool ->
                        pool.kind() == Pool.Kind.DESCRIBED && pool.name().equals(name));
    }

    private void addGroup(String name, String title, int size, int maxSize) {
        if (size < maxSize && pools.stream().noneMatch(pool -> pool.name().equals(name) && size > 0)) {
            Pool.Kind kind = size == 0 ? Pool.Kind.UNDECLARED : Pool.Kind.LIKE_EXISTING;
            pools.add(
                    new Pool(name, title, kind, maxSize - size, true, Pool.Shape.ANY, Resources.NONE, Resources.NONE));
        }
    }

    /** The nodes that are of the pool already. Labels that any node may have identify none. */
    private NodeSet members(DeclaredPool pool) {
        boolean isIdentified = pool.labels().keySet().stream()
                .anyMatch(key -> STANDARD_KEYS.stream().noneMatch(key::startsWith));
        return isIdentified
                ? nodes.matchingAll(requirements(pool.labels()))
                        .where(node -> nodes.node(node).taints().containsAll(pool.taints()))
                : NodeSet.NONE;
    }

    private void add(DeclaredPool pool, String title, int spare, NodeSet members) {
        List<Requirement> labels = new ArrayList<>(requirements(pool.labels()));
        labels.addAll(STANDARD_VALUES);
        // New nodes also get the labels that its present ones have and the declaration leaves out.
        for (String key : nodes.labelKeys()) {
            LabelIndex index = nodes.label(key);
            if (index.labelled().intersects(members)
                    && !key.equals(Labels.HOSTNAME)
                    && !Labels.REPLACEMENTS.containsKey(key)
                    && STANDARD_KEYS.stream().noneMatch(key::startsWith)) {
                List<String> values = index.valuesOn(members);
                labels.add(new Requirement(key, Requirement.Operator.IN, values));
            }
        }
        boolean isSized = !pool.allocatable().isEmpty();
        Pool.Shape shape = new Pool.Shape(labels, STANDARD_KEYS, pool.taints(), pool.allocatable(), unused -> !isSized);
        pools.add(new Pool(
                pool.name(),
                title,
                Pool.Kind.DESCRIBED,
                Math.max(0, spare),
                true,
                shape,
                Resources.NONE,
                Resources.NONE));
    }

    static List<Requirement> requirements(Map<String, String> labels) {
        return new TreeMap<>(labels)
                .entrySet().stream()
                        .map(label -> Requirement.equal(label.getKey(), label.getValue()))
                        .toList();
    }

    private static Pool.Shape gkeShape() {
        List<String> keys = new ArrayList<>(STANDARD_KEYS);
        keys.addAll(
                List.of("cloud.google.com/", "iam.gke.io/", "sandbox.gke.io/", "autopilot.gke.io/", "node.gke.io/"));
        return new Pool.Shape(
                STANDARD_VALUES,
                keys,
                List.of(),
                Resources.NONE,
                name -> name.startsWith("google.com/") || name.contains("gke.io") || name.equals(Resources.NVIDIA_GPU));
    }

    private static Pool.Shape fargateShape() {
        Resources size =
                Resources.of(Map.of(Resources.CPU, Quantity.of(16), Resources.MEMORY, Quantity.parse("120Gi")));
        return new Pool.Shape(List.of(), List.of(""), List.of(), size, unused -> false);
    }
}
