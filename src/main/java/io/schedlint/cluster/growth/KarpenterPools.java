package io.schedlint.cluster.growth;

import io.schedlint.model.Quantity;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.node.KarpenterPool;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;

/** Reads a Karpenter NodePool as Karpenter does when it matches a pending pod to it. */
final class KarpenterPools {
    static final String POOL_LABEL = "karpenter.sh/nodepool";

    private static final String NODES = "nodes";
    private static final Set<String> ACCELERATORS = Set.of(
            Resources.NVIDIA_GPU,
            "amd.com/gpu",
            "aws.amazon.com/neuron",
            "aws.amazon.com/neuroncore",
            "habana.ai/gaudi");
    /** AWS instance categories that never have an accelerator. */
    private static final Set<String> PLAIN_CATEGORIES = Set.of("a", "c", "m", "r", "t", "i", "x", "z");

    private KarpenterPools() {}

    static Pool of(KarpenterPool pool) {
        List<Requirement> labels = new ArrayList<>(Pools.requirements(pool.labels()));
        labels.addAll(pool.requirements());
        labels.addAll(Pools.STANDARD_VALUES);
        labels.add(Requirement.equal(POOL_LABEL, pool.name()));
        labels.add(Requirement.equal("karpenter.sh/registered", "true"));
        labels.add(Requirement.equal("karpenter.sh/initialized", "true"));
        labels.add(Requirement.equal(
                pool.nodeClassGroup() + "/" + pool.nodeClassKind().toLowerCase(Locale.ROOT), pool.nodeClassName()));
        labels.add(new Requirement(
                "karpenter.sh/capacity-type", Requirement.Operator.IN, List.of("on-demand", "spot", "reserved")));
        List<String> openKeys = new ArrayList<>(Pools.STANDARD_KEYS);
        openKeys.add(pool.nodeClassGroup() + "/");
        if (pool.nodeClassGroup().equals("karpenter.azure.com")) {
            openKeys.add("kubernetes.azure.com/");
        }
        boolean isPlain = pool.requirements().stream()
                .anyMatch(requirement -> requirement.key().endsWith("/instance-category")
                        && requirement.operator() == Requirement.Operator.IN
                        && PLAIN_CATEGORIES.containsAll(requirement.values()));
        Predicate<String> devices = name -> ACCELERATORS.contains(name)
                ? !isPlain
                : name.startsWith("vpc.amazonaws.com/")
                        || pool.limits().has(name)
                        || pool.provisioned().has(name);
        Pool.Shape shape = new Pool.Shape(labels, openKeys, pool.taints(), largestNode(labels), devices);
        return new Pool(
                pool.name(),
                "Karpenter NodePool " + pool.name(),
                Pool.Kind.DESCRIBED,
                maxNewNodes(pool),
                pool.ready() && !isAtNodeLimit(pool),
                shape,
                pool.limits(),
                pool.provisioned());
    }

    /** On an idle cluster Karpenter may replace every node that it has, so all of a limit is there to be used. */
    private static long maxNewNodes(KarpenterPool pool) {
        if (pool.staticReplicas() != null) {
            // Without a status nothing says that a static pool is short of nodes.
            return pool.provisioned().has(NODES)
                    ? Math.max(0, pool.staticReplicas() - pool.provisioned().count(NODES))
                    : 0;
        }
        return pool.limits().has(NODES) ? pool.limits().count(NODES) : Long.MAX_VALUE;
    }

    private static boolean isAtNodeLimit(KarpenterPool pool) {
        return pool.limits().has(NODES)
                && !pool.limits().get(NODES).exceeds(pool.provisioned().get(NODES));
    }

    private static Resources largestNode(List<Requirement> labels) {
        Map<String, Quantity> size = new HashMap<>();
        BinaryOperator<Quantity> smaller = BinaryOperator.minBy(Comparator.naturalOrder());
        for (Requirement requirement : labels) {
            String name = requirement.key().substring(requirement.key().indexOf('/') + 1);
            greatestValue(requirement).ifPresent(value -> {
                if (name.equals("instance-cpu") || name.equals("sku-cpu")) {
                    size.merge(Resources.CPU, Quantity.of(value), smaller);
                } else if (name.equals("instance-memory") || name.equals("sku-memory")) {
                    size.merge(Resources.MEMORY, Quantity.parse(value + "Mi"), smaller);
                }
            });
        }
        return Resources.of(size);
    }

    private static OptionalLong greatestValue(Requirement requirement) {
        return switch (requirement.operator()) {
            case IN ->
                requirement.values().stream()
                        .filter(value -> value.matches("\\d{1,9}"))
                        .mapToLong(Long::parseLong)
                        .max();
            case LESS ->
                requirement.hasBound() ? OptionalLong.of(Math.max(0, requirement.bound() - 1)) : OptionalLong.empty();
            case AT_MOST ->
                requirement.hasBound() ? OptionalLong.of(Math.max(0, requirement.bound())) : OptionalLong.empty();
            case NOT_IN, EXISTS, DOES_NOT_EXIST, GREATER, AT_LEAST -> OptionalLong.empty();
        };
    }
}
