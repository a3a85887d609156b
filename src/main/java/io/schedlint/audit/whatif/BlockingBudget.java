package io.schedlint.audit.whatif;

import io.schedlint.audit.Subjects;
import io.schedlint.audit.WorkloadName;
import io.schedlint.cluster.ClusterView;
import io.schedlint.model.Kind;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.policy.DisruptionBudget;
import io.schedlint.model.workload.IntOrPercent;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A PodDisruptionBudget at which a drain would stop. A drain retries, so a budget that allows one disruption lets any
 * number of pods go, as long as each replacement finds a node.
 */
public record BlockingBudget(String namespace, String name, String reason) {
    /** @param stranded by workload, how many replacements find no node */
    public static List<BlockingBudget> find(ClusterView view, List<Pod> drained, Map<WorkloadName, Integer> stranded) {
        List<BlockingBudget> found = new ArrayList<>();
        Map<String, List<Pod>> byNamespace =
                drained.stream().collect(Collectors.groupingBy(Pod::namespace, TreeMap::new, Collectors.toList()));
        byNamespace.forEach((namespace, pods) -> {
            List<DisruptionBudget> budgets = view.list(Kind.POD_DISRUPTION_BUDGET, namespace, DisruptionBudget.class);
            List<Pod> all = budgets.isEmpty() ? List.of() : view.podsIn(namespace);
            for (DisruptionBudget budget : budgets) {
                List<Pod> leaving = selected(budget, pods);
                String reason = leaving.isEmpty() ? null : overlap(budget, budgets, leaving);
                if (!leaving.isEmpty() && reason == null) {
                    reason = shortfall(new Subjects(view), budget, selected(budget, all), leaving, stranded);
                }
                if (reason != null) {
                    found.add(new BlockingBudget(namespace, budget.name(), reason));
                }
            }
        });
        return found;
    }

    private static @Nullable String overlap(
            DisruptionBudget budget, List<DisruptionBudget> budgets, List<Pod> leaving) {
        for (DisruptionBudget other : budgets) {
            List<Pod> shared = other.name().equals(budget.name()) ? List.of() : selected(other, leaving);
            if (!shared.isEmpty()) {
                return "budget " + other.name() + " selects pod "
                        + shared.get(0).name() + " too, and a pod under two budgets cannot be evicted";
            }
        }
        return null;
    }

    private static @Nullable String shortfall(
            Subjects subjects,
            DisruptionBudget budget,
            List<Pod> covered,
            List<Pod> leaving,
            Map<WorkloadName, Integer> stranded) {
        long healthy = covered.stream()
                .filter(pod -> pod.ready() && !pod.terminating())
                .count();
        long expected = controllers(subjects, covered).stream()
                .mapToLong(controller -> Objects.requireNonNullElse(controller.replicas(), 1))
                .sum();
        IntOrPercent most = budget.maxUnavailable();
        IntOrPercent least = Objects.requireNonNullElse(budget.minAvailable(), IntOrPercent.ZERO);
        long needed = most != null ? Math.max(0, expected - most.roundedUp(expected)) : least.roundedUp(expected);
        String rule = (most != null ? "maxUnavailable: " + most : "minAvailable: " + least) + " needs " + needed
                + " ready, of " + healthy + " now";
        if (leaving.stream().noneMatch(Pod::ready)) {
            return healthy >= needed || budget.evictsUnhealthyPods()
                    ? null
                    : rule + ", so even a pod that is not ready may not go";
        }
        if (healthy <= needed) {
            return rule + ", so it allows no eviction";
        }
        long lost = leaving.stream().filter(pod -> pod.owner() == null).count()
                + controllers(subjects, leaving).stream()
                        .map(subjects::rowOf)
                        .distinct()
                        .mapToLong(row -> stranded.getOrDefault(row, 0))
                        .sum();
        return healthy - lost >= needed ? null : rule + ", and " + lost + " of the evicted would not run again";
    }

    private static Collection<Workload> controllers(Subjects subjects, List<Pod> pods) {
        return pods.stream()
                .map(subjects::controllerOf)
                .collect(Collectors.toMap(Workload::key, controller -> controller, (first, unused) -> first))
                .values();
    }

    private static List<Pod> selected(DisruptionBudget budget, List<Pod> pods) {
        LabelSelector selector = budget.selector();
        return selector == null
                ? List.of()
                : pods.stream().filter(pod -> selector.matches(pod.labels())).toList();
    }
}
