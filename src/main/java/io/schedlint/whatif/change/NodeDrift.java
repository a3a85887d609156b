package io.schedlint.whatif.change;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.model.Requirement;
import io.schedlint.model.node.KarpenterPool;
import io.schedlint.model.node.Node;
import io.schedlint.model.node.Taint;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Karpenter replaces the nodes that no longer match their NodePool, and removes those of a deleted one. */
final class NodeDrift {
    private static final String POOL_LABEL = "karpenter.sh/nodepool";
    private static final Taint DISRUPTED = new Taint("karpenter.sh/disrupted", "", Taint.NO_SCHEDULE);

    private NodeDrift() {}

    /** Whether the pool may stop offering some node. Raising its limits, the commonest edit, cannot do that. */
    static boolean mayTakeAway(KarpenterPool stored, KarpenterPool changed) {
        return !stored.labels().equals(changed.labels())
                || !stored.taints().containsAll(changed.taints())
                || !stored.requirements().equals(changed.requirements())
                || !stored.minValues().equals(changed.minValues())
                || !stored.nodeClassName().equals(changed.nodeClassName())
                || !Objects.equals(stored.staticReplicas(), changed.staticReplicas())
                || changed.limits().names().stream()
                        .anyMatch(name -> !stored.limits().has(name)
                                || stored.limits()
                                        .get(name)
                                        .exceeds(changed.limits().get(name)));
    }

    /**
     * A node that the new requirements still allow is replaced by one of the same size. Any other node is removed, and
     * the pool's template decides what may come in its place.
     *
     * @param changed null if the NodePool is deleted
     */
    static ClusterView after(ClusterView view, KarpenterPool stored, @Nullable KarpenterPool changed) {
        ViewEditor editor = view.edit();
        view.nodes().matching(Requirement.equal(POOL_LABEL, stored.name())).stream()
                .mapToObj(view.nodes()::node)
                .forEach(node -> {
                    if (changed == null || (isAllowed(node, stored) && !isAllowed(node, changed))) {
                        editor.remove(node.key());
                    } else {
                        editor.put(replacement(node, stored, changed));
                    }
                });
        ClusterView after = editor.build();
        // A view without nodes is taken for one whose nodes were not read, and proves nothing.
        return after.nodes().size() > 0 || view.nodes().size() == 0
                ? after
                : after.edit().put(leaving(view.nodes().node(0))).build();
    }

    /** A node on its way out, which takes no new pods and meets no selector. */
    private static Node leaving(Node node) {
        return node.withLabels(node.name(), Map.of()).withTaints(List.of(DISRUPTED), false);
    }

    private static boolean isAllowed(Node node, KarpenterPool pool) {
        return pool.requirements().stream()
                .filter(requirement -> node.labels().containsKey(requirement.key())
                        && !pool.labels().containsKey(requirement.key()))
                .allMatch(requirement -> requirement.matches(node.labels()));
    }

    private static Node replacement(Node node, KarpenterPool stored, KarpenterPool changed) {
        if (stored.labels().equals(changed.labels()) && stored.taints().equals(changed.taints())) {
            return node;
        }
        Map<String, String> labels = new HashMap<>(node.labels());
        // A label that moves from the template to the requirements is still set.
        stored.labels().keySet().stream()
                .filter(key -> changed.requirements().stream()
                        .noneMatch(requirement -> requirement.key().equals(key) && requirement.matches(node.labels())))
                .forEach(labels::remove);
        labels.putAll(changed.labels());
        Set<Taint> taints = new LinkedHashSet<>(node.taints());
        stored.taints().forEach(taints::remove);
        taints.addAll(changed.taints());
        return node.withLabels(node.name(), labels).withTaints(List.copyOf(taints), node.cordoned());
    }
}
