package io.schedlint.cluster.autoscaling;

import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.model.Labels;
import io.schedlint.model.Moment;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.node.KarpenterPool;
import io.schedlint.model.node.Node;
import io.schedlint.model.node.Taint;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Computes what nodes look like once temporary states are over: cordons, conditions, start-up and removal. */
public final class HealthyNodes {
    private static final Set<String> PASSING_KEYS = Set.of(
            "ToBeDeletedByClusterAutoscaler",
            "DeletionCandidateOfClusterAutoscaler",
            "NodeWithImpairedVolumes",
            "cloud.google.com/impending-node-termination",
            "karpenter.sh/disrupted",
            "karpenter.sh/disruption",
            "karpenter.sh/unregistered",
            "cni.istio.io/not-ready",
            "node.cluster.x-k8s.io/uninitialized");
    private static final List<String> PASSING_PREFIXES = List.of(
            "node.kubernetes.io/",
            "node.cloudprovider.kubernetes.io/",
            "startup-taint.cluster-autoscaler.kubernetes.io/",
            "status-taint.cluster-autoscaler.kubernetes.io/",
            "ignore-taint.cluster-autoscaler.kubernetes.io/",
            "readiness.k8s.io/");

    private static final List<String> GPU_LABELS = Stream.of(
                    Labels.GPU_MODEL_KEYS,
                    Labels.GPU_COUNT_KEYS,
                    List.of(
                            "nvidia.com/gpu.present",
                            "feature.node.kubernetes.io/pci-10de.present",
                            "kubernetes.azure.com/accelerator"))
            .flatMap(List::stream)
            .toList();
    private static final Duration DRIVER_START = Duration.ofHours(1);

    private final Set<String> declaredKeys;
    private final Map<String, List<Taint>> startupTaintsByPool = new HashMap<>();

    public HealthyNodes(List<String> declared, List<KarpenterPool> pools) {
        declaredKeys = new HashSet<>();
        for (KarpenterPool pool : pools) {
            startupTaintsByPool.put(pool.name(), pool.startupTaints());
            pool.startupTaints().forEach(taint -> declaredKeys.add(taint.key()));
        }
        // One NodePool's startup taint may be another's permanent one.
        pools.forEach(pool -> pool.taints().forEach(taint -> declaredKeys.remove(taint.key())));
        declaredKeys.addAll(declared);
    }

    public boolean passes(Taint taint) {
        String key = taint.key();
        return PASSING_KEYS.contains(key)
                || declaredKeys.contains(key)
                || key.endsWith("/agent-not-ready")
                || PASSING_PREFIXES.stream().anyMatch(key::startsWith);
    }

    /** The healthy versions of those nodes that are not healthy now. */
    public List<Node> healed(List<Node> nodes, Moment now) {
        List<Node> healed = new ArrayList<>();
        for (Node node : nodes) {
            Node well = heal(node, now);
            if (!well.equals(node)) {
                healed.add(well);
            }
        }
        return healed;
    }

    /** The next time at which a node stops counting as new. */
    public static Instant nextChange(NodeTable table, Moment now) {
        return table.list().stream()
                .map(Node::created)
                .filter(Objects::nonNull)
                .map(created -> created.plus(DRIVER_START))
                .filter(now::mayBeBefore)
                .min(Comparator.naturalOrder())
                .orElse(Instant.MAX);
    }

    private Node heal(Node node, Moment now) {
        Node healed = node;
        List<Taint> startupTaints =
                startupTaintsByPool.getOrDefault(node.labels().get(KarpenterPools.POOL_LABEL), List.of());
        Predicate<Taint> isTemporary = taint -> passes(taint) || startupTaints.contains(taint);
        if (node.cordoned() || node.taints().stream().anyMatch(isTemporary)) {
            healed = node.withTaints(
                    node.taints().stream().filter(isTemporary.negate()).toList(), false);
        }
        if (!node.devices().isEmpty()) {
            healed = healed.withAllocatable(healed.allocatable().max(node.devices()));
        }
        if (awaitsGpuDriver(healed, now)) {
            // GPU sharing can advertise one card many times, so a count label is not an upper bound.
            healed = healed.withAllocatable(healed.allocatable().with(Resources.NVIDIA_GPU, Quantity.UNLIMITED));
        }
        // A virtual node's size is nominal, and a node that has just registered may not have reported its size.
        if ("virtual-kubelet".equals(node.labels().get("type"))
                || node.allocatable().isEmpty()) {
            Set<String> resources = new HashSet<>(healed.allocatable().names());
            resources.addAll(List.of(Resources.CPU, Resources.MEMORY, Resources.EPHEMERAL_STORAGE, Resources.PODS));
            healed = healed.withAllocatable(Resources.of(
                    resources.stream().collect(Collectors.toMap(name -> name, unused -> Quantity.UNLIMITED))));
        }
        return healed;
    }

    /** Whether its labels or taints show a GPU, whatever its allocatable says. */
    public static boolean showsGpu(Node node) {
        return GPU_LABELS.stream()
                        .map(node.labels()::get)
                        .anyMatch(value -> value != null && !value.equals("false") && !value.equals("0"))
                || node.taints().stream().anyMatch(taint -> taint.key().equals(Resources.NVIDIA_GPU));
    }

    /** Whether a GPU node advertises no GPUs because it is new, or lists zero while its device plugin restarts. */
    private static boolean awaitsGpuDriver(Node node, Moment now) {
        if (!node.allocatable().get(Resources.NVIDIA_GPU).isZero()) {
            return false;
        }

        boolean isNew = node.created() == null || now.mayBeBefore(node.created().plus(DRIVER_START));
        return showsGpu(node) && (isNew || node.allocatable().has(Resources.NVIDIA_GPU));
    }
}
