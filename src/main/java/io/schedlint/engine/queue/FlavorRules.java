package io.schedlint.engine.queue;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.NodeSelectorTerm;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Requirement;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.queue.ClusterQueue;
import io.schedlint.model.queue.Kueue;
import io.schedlint.model.queue.ResourceFlavor;
import io.schedlint.model.queue.Topology;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides which of a ClusterQueue's flavors a pod set may use, whatever their quota. */
final class FlavorRules {
    private final ClusterView view;
    /** If every flavor has a topology, a pod set that asks for none is placed in one too. */
    private final boolean isTopologyImplied;

    /** The queue's flavors and their topologies must exist. */
    FlavorRules(ClusterView view, ClusterQueue queue) {
        this.view = view;
        isTopologyImplied = queue.flavorNames().stream()
                .noneMatch(name -> flavor(name).topology().isEmpty());
    }

    ResourceFlavor flavor(String name) {
        return Objects.requireNonNull(view.find(ObjectKey.of(Kueue.RESOURCE_FLAVOR, name), ResourceFlavor.class));
    }

    /** Returns null if the pod set may use the flavor. */
    @Nullable
    QueueObstacle obstacle(PodSetRequest set, ResourceFlavor flavor) {
        NodeRules rules = set.rules().plusTolerations(flavor.tolerations());
        for (Taint taint : flavor.nodeTaints()) {
            if (!rules.tolerates(taint)) {
                return new QueueObstacle.FlavorTainted(flavor, taint);
            }
        }
        if (!selects(rules, flavor.nodeLabels())) {
            return new QueueObstacle.FlavorNotSelected(flavor);
        }
        Topology topology = view.find(ObjectKey.of(Kueue.TOPOLOGY, flavor.topology()), Topology.class);
        if (set.topology() == null) {
            return topology == null || isTopologyImplied ? null : new QueueObstacle.FlavorTopologyDiffers(flavor, null);
        }
        String level = set.topology().level();
        return topology != null && (level.isEmpty() || topology.levels().contains(level))
                ? null
                : new QueueObstacle.FlavorTopologyDiffers(flavor, level);
    }

    /** Kueue disregards the requirements on keys that the flavor lacks. */
    private static boolean selects(NodeRules rules, Map<String, String> labels) {
        Predicate<List<Requirement>> hold = requirements ->
                requirements.stream().allMatch(each -> !labels.containsKey(each.key()) || each.matches(labels));
        return hold.test(Requirement.equal(rules.nodeSelector()))
                && (rules.affinity().isEmpty()
                        || rules.affinity().stream()
                                .map(NodeSelectorTerm::expressions)
                                .anyMatch(hold));
    }
}
