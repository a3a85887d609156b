package io.schedlint.whatif.roll;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.Kind;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.policy.DisruptionBudget;
import io.schedlint.whatif.BlockingBudget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The PodDisruptionBudgets that would block a drain even if every evicted pod runs again. Moving pods does not change
 * any budget's count, so they are found once and not for each node.
 */
public final class EvictionBudgets {
    private final Map<String, List<LabelSelector>> tight = new HashMap<>();

    public EvictionBudgets(ClusterView view) {
        List<Pod> pods = view.count(Kind.POD_DISRUPTION_BUDGET) == 0
                ? List.of()
                : view.allPods().stream().filter(Pod::isEvictedByDrain).toList();
        for (BlockingBudget found : BlockingBudget.find(view, pods, Map.of())) {
            DisruptionBudget budget = view.find(
                    new ObjectKey(Kind.POD_DISRUPTION_BUDGET, found.namespace(), found.name()), DisruptionBudget.class);
            if (budget != null && budget.selector() != null) {
                tight.computeIfAbsent(found.namespace(), unused -> new ArrayList<>())
                        .add(budget.selector());
            }
        }
    }

    public boolean coverAny(List<Pod> evicted) {
        return evicted.stream()
                .anyMatch(pod -> tight.getOrDefault(pod.namespace(), List.of()).stream()
                        .anyMatch(selector -> selector.matches(pod.labels())));
    }
}
