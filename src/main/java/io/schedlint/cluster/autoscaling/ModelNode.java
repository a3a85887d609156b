package io.schedlint.cluster.autoscaling;

import io.schedlint.cluster.nodes.LabelIndex;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.model.Labels;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.node.DeclaredPool;
import io.schedlint.model.node.Node;
import io.schedlint.model.node.Taint;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What every new node of a cluster-autoscaler group is sure to offer. The autoscaler copies any one of the group's nodes, so
 * this has the labels that they share, the taints of all of them, and the least of each resource.
 *
 * @param node null if nothing is known
 * @param labels the node's. The keys whose values may differ from node to node are open.
 */
record ModelNode(@Nullable Node node, NodeLabels labels, boolean sizeVaries, boolean taintsVary) {
    static final ModelNode UNKNOWN = new ModelNode(null, NodeLabels.ANY, true, true);

    private static final Resources UNLESS_DECLARED =
            Resources.of(Map.of(Resources.PODS, Quantity.of(110), Resources.EPHEMERAL_STORAGE, Quantity.UNLIMITED));

    /** @param passes whether a taint is temporary */
    static ModelNode of(List<Node> members, Predicate<Taint> passes) {
        List<Node> ready = members.stream()
                .filter(node -> !node.cordoned() && node.taints().stream().noneMatch(ModelNode::showsCondition))
                .toList();
        List<Node> copied = ready.isEmpty() ? members : ready;
        Node first = copied.get(0);
        Map<String, String> shared = withoutOwnName(first);
        Set<String> varying = new HashSet<>();
        Set<Set<Taint>> taints = new LinkedHashSet<>();
        Map<String, Quantity> least = new HashMap<>(first.allocatable().amounts());
        boolean sizeVaries = false;
        for (Node node : copied) {
            Map<String, String> labels = withoutOwnName(node);
            if (!labels.equals(shared)) {
                Stream.concat(labels.keySet().stream(), shared.keySet().stream())
                        .filter(key -> !Objects.equals(labels.get(key), shared.get(key)))
                        .forEach(varying::add);
            }
            taints.add(node.taints().stream()
                    .filter(passes.negate())
                    .collect(Collectors.toCollection(LinkedHashSet::new)));
            least.replaceAll((name, amount) ->
                    Collections.min(List.of(amount, node.allocatable().get(name))));
            // Machines of one type report slightly different amounts of memory.
            sizeVaries |= !node.allocatable()
                            .get(Resources.CPU)
                            .equals(first.allocatable().get(Resources.CPU))
                    || !node.allocatable().names().equals(first.allocatable().names());
        }
        // With no node to copy, the autoscaler asks the cloud, which does not know what was added to the nodes by hand.
        shared.keySet().stream()
                .filter(key -> ready.isEmpty()
                        && !NodeLabels.isStandard(Labels.stable(key))
                        && !Labels.POOL_KEYS.contains(key))
                .forEach(varying::add);
        shared.keySet().removeAll(varying);
        Node node = first.withLabels(first.name(), shared)
                .withTaints(taints.stream().flatMap(Set::stream).distinct().toList(), false)
                .withAllocatable(Resources.of(least));
        Set<String> open = varying.stream().map(Labels::stable).collect(Collectors.toSet());
        return new ModelNode(
                node,
                NodeLabels.exactly(shared, open::contains),
                sizeVaries || open.contains(Labels.INSTANCE_TYPE) || ready.isEmpty(),
                taints.size() > 1 || ready.isEmpty());
    }

    /** A pool without nodes, as it is declared. Its nodes are assumed to have the cluster's usual OS and architecture. */
    static ModelNode declared(DeclaredPool pool, Resources size, NodeTable nodes) {
        if (!size.has(Resources.CPU) || !size.has(Resources.MEMORY)) {
            return UNKNOWN;
        }
        Map<String, String> labels = new HashMap<>(Map.of(Labels.OS, "linux", Labels.ARCH, "amd64"));
        labels.replaceAll((key, otherwise) -> {
            LabelIndex index = nodes.label(key);
            return index.values().stream()
                    .max(Comparator.comparingInt(index::nodesWith))
                    .orElse(otherwise);
        });
        labels.putAll(pool.labels());
        Node node = new Node(
                NodeLabels.NEW_NAME,
                labels,
                pool.taints(),
                false,
                size.orElse(UNLESS_DECLARED),
                Resources.NONE,
                "",
                "",
                null);
        return new ModelNode(node, NodeLabels.exactly(labels, NodeLabels::isStandard), true, false);
    }

    private static boolean showsCondition(Taint taint) {
        return taint.key().equals("node.kubernetes.io/not-ready")
                || taint.key().equals("node.kubernetes.io/unreachable");
    }

    /** Drivers of local volumes have keys of their own for the node's name. */
    private static Map<String, String> withoutOwnName(Node node) {
        String hostname = node.labels().getOrDefault(Labels.HOSTNAME, node.name());
        Map<String, String> labels = new HashMap<>(node.labels());
        labels.replaceAll(
                (key, value) -> (value.equals(hostname) || value.equals(node.name())) && !Labels.POOL_KEYS.contains(key)
                        ? NodeLabels.NEW_NAME
                        : value);
        return labels;
    }
}
