package io.schedlint.whatif;

import io.schedlint.advice.DrainAdvice;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.Owners;
import io.schedlint.model.Kind;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.policy.DisruptionBudget;
import io.schedlint.model.workload.IntOrPercent;
import io.schedlint.model.workload.Workload;
import io.schedlint.workloads.TopLevelWorkloads;
import io.schedlint.workloads.WorkloadName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A PodDisruptionBudget that would block a drain. A drain retries, so a budget that allows one disruption lets any
 * number of pods be evicted, as long as each replacement finds a node.
 *
 * @param hint what would let the drain go on
 */
public record BlockingBudget(String namespace, String name, String reason, String hint) {
    private BlockingBudget(DisruptionBudget budget, String reason, String hint) {
        this(budget.namespace(), budget.name(), reason, hint);
    }

    /** @param stranded for each workload, how many replacement pods find no node */
    public static List<BlockingBudget> find(ClusterView view, List<Pod> drained, Map<WorkloadName, Integer> stranded) {
        List<BlockingBudget> found = new ArrayList<>();

        Map<String, List<Pod>> byNamespace =
                drained.stream().collect(Collectors.groupingBy(Pod::namespace, TreeMap::new, Collectors.toList()));
        byNamespace.forEach((namespace, pods) -> {
            List<DisruptionBudget> budgets = view.list(Kind.POD_DISRUPTION_BUDGET, namespace, DisruptionBudget.class);
            IdentityHashMap<Pod, List<DisruptionBudget>> budgetsByPod = new IdentityHashMap<>();
            pods.forEach(pod -> budgetsByPod.put(pod, new ArrayList<>(1)));
            List<List<Pod>> covered =
                    budgets.stream().map(budget -> selected(view, budget)).toList();
            for (int index = 0; index < budgets.size(); index++) {
                for (Pod pod : covered.get(index)) {
                    if (budgetsByPod.get(pod) != null) {
                        budgetsByPod.get(pod).add(budgets.get(index));
                    }
                }
            }
            for (int index = 0; index < budgets.size(); index++) {
                DisruptionBudget budget = budgets.get(index);
                List<Pod> leaving = covered.get(index).stream()
                        .filter(budgetsByPod::containsKey)
                        .toList();
                BlockingBudget blocking = overlap(budget, leaving, budgetsByPod);
                if (!leaving.isEmpty() && blocking == null) {
                    blocking = shortfall(view, budget, covered.get(index), leaving, stranded);
                }
                if (blocking != null) {
                    found.add(blocking);
                }
            }
        });
        return found;
    }

    private static @Nullable BlockingBudget overlap(
            DisruptionBudget budget, List<Pod> leaving, IdentityHashMap<Pod, List<DisruptionBudget>> budgetsByPod) {
        for (Pod pod : leaving) {
            for (DisruptionBudget other : budgetsByPod.getOrDefault(pod, List.of())) {
                if (!other.name().equals(budget.name())) {
                    return new BlockingBudget(
                            budget,
                            "PodDisruptionBudget " + other.name() + " selects pod " + pod.name()
                                    + " too, and a pod under two budgets cannot be evicted",
                            "delete one of the two budgets, or narrow its selector");
                }
            }
        }
        return null;
    }

    private static @Nullable BlockingBudget shortfall(
            ClusterView view,
            DisruptionBudget budget,
            List<Pod> covered,
            List<Pod> leaving,
            Map<WorkloadName, Integer> stranded) {
        long healthy = covered.stream()
                .filter(pod -> pod.ready() && !pod.terminating())
                .count();
        long expected = controllers(view, covered).stream()
                .mapToLong(controller -> Objects.requireNonNullElse(controller.replicas(), 1))
                .sum();
        IntOrPercent most = budget.maxUnavailable();
        IntOrPercent least = Objects.requireNonNullElse(budget.minAvailable(), IntOrPercent.ZERO);
        long needed = most != null ? Math.max(0, expected - most.roundedUp(expected)) : least.roundedUp(expected);
        String rule = (most != null ? "maxUnavailable: " + most : "minAvailable: " + least) + " requires "
                + Prose.count(needed, "ready pod") + ", and " + healthy + " " + Prose.is(healthy) + " ready now";
        if (leaving.stream().noneMatch(Pod::ready)) {
            return healthy >= needed || budget.evictsUnhealthyPods()
                    ? null
                    : new BlockingBudget(
                            budget,
                            rule + ", so even a pod that is not ready cannot be evicted",
                            DrainAdvice.FOR_UNREADY_PODS);
        }
        if (healthy <= needed) {
            boolean isScalable = covered.stream().allMatch(pod -> pod.owner() != null);
            return new BlockingBudget(
                    budget,
                    rule + ", so no pod can be evicted",
                    DrainAdvice.forBudget(budget, expected, healthy, needed, isScalable));
        }
        long lost = leaving.stream().filter(pod -> pod.owner() == null).count()
                + controllers(view, leaving).stream()
                        .map(new TopLevelWorkloads(view)::topLevelNameOf)
                        .distinct()
                        .mapToLong(row -> stranded.getOrDefault(row, 0))
                        .sum();
        return healthy - lost >= needed
                ? null
                : new BlockingBudget(
                        budget,
                        rule + ", but " + lost + " of the evicted pods would not run again",
                        "make room for the evicted pods first, or "
                                + DrainAdvice.allowing(budget, expected, healthy - lost));
    }

    private static Collection<Workload> controllers(ClusterView view, List<Pod> pods) {
        return pods.stream()
                .map(pod -> Owners.controllerOf(view, pod))
                .collect(Collectors.toMap(Workload::key, controller -> controller, (first, unused) -> first))
                .values();
    }

    /** Uses the label index, since a namespace may have a budget for each of thousands of workloads. */
    private static List<Pod> selected(ClusterView view, DisruptionBudget budget) {
        LabelSelector selector = budget.selector();
        List<Pod> pods = new ArrayList<>();
        if (selector != null) {
            view.pods().forEachMatching(budget.namespace(), selector, pods::addAll);
            view.pods()
                    .waiting(budget.namespace())
                    .forEach((labels, alike) -> pods.addAll(selector.matches(labels) ? alike : List.of()));
        }
        pods.sort(Comparator.comparing(Pod::name));
        return pods;
    }
}
