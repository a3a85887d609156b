package io.schedlint.engine.kinds;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.Requirement;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.OperatorPodSet;
import io.schedlint.model.workload.OperatorPodSet.Rule;
import io.schedlint.model.workload.Revision;
import io.schedlint.model.workload.Workload;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A custom resource. Its operator's update strategy is unknown, so an update checks that pods could be recreated. */
final class OperatedKind implements WorkloadKind, AdoptsOrphans {
    private final OperatorPodSet.Runs runs;

    OperatedKind(OperatorPodSet.Runs runs) {
        this.runs = runs;
    }

    @Override
    public OwnPods ownPods(ClusterView view, Workload stored, Revision wanted) {
        List<Pod> pods = pods(view, stored);
        boolean isKept = wanted.keeps(stored.template().revision());
        // The stored revision of a Rollout that borrows its template does not tell whether that has changed.
        if (!isKept
                && stored.source().has(Rule.KEEPS_OLD_PODS)
                && !stored.source().has(Rule.INHERITS_TEMPLATE)) {
            // The old pods give up no room, so they count like any other workload's.
            return OwnPods.NONE;
        }
        return startsAtOnce() ? OwnPods.sorted(pods, unused -> isKept) : new OwnPods(List.of(), List.of(), pods);
    }

    /** A snapshot may contain the resource's pods but not the resource itself. */
    @Override
    public OwnPods orphans(ClusterView view, Workload created) {
        return OwnPods.sorted(pods(view, created), unused -> false);
    }

    private static List<Pod> pods(ClusterView view, Workload set) {
        OperatorPodSet operated = Objects.requireNonNull(set.operated());
        Set<Pod> pods = new LinkedHashSet<>();
        addDescendants(view, set, Owners.DEEPEST, pods);
        if (!set.source().name().isEmpty()) {
            Map<String, String> labels =
                    operated.marks().isEmpty() ? set.template().labels() : operated.marks();
            pods.removeIf(pod -> !pod.labels().entrySet().containsAll(labels.entrySet()));
        }

        if (operated.areLabelsUnique()) {
            List<Requirement> marks = operated.marks().entrySet().stream()
                    .map(mark -> Requirement.equal(mark.getKey(), mark.getValue()))
                    .toList();
            LabelSelector selector = new LabelSelector(marks);
            view.pods().forEachMatching(set.namespace(), selector, pods::addAll);
            view.pods()
                    .waiting(set.namespace())
                    .forEach((labels, alike) -> pods.addAll(selector.matches(labels) ? alike : List.of()));
        }
        pods.removeIf(Pod::foreseen);
        return List.copyOf(pods);
    }

    private static void addDescendants(ClusterView view, Workload owner, int depth, Set<Pod> pods) {
        pods.addAll(OwnPods.ownedDirectly(view, owner));
        if (depth > 0) {
            view.ownedBy(owner).forEach(child -> addDescendants(view, child, depth - 1, pods));
        }
    }

    @Override
    public boolean finishesPodByPod() {
        return runs == OperatorPodSet.Runs.IN_TURN || runs == OperatorPodSet.Runs.ON_DEMAND;
    }

    @Override
    public boolean ends() {
        return runs != OperatorPodSet.Runs.ALWAYS;
    }

    @Override
    public boolean startsAtOnce() {
        return runs != OperatorPodSet.Runs.ON_DEMAND;
    }

    @Override
    public long desiredPods(ClusterView view, Workload stored) {
        return ends() ? 0 : WorkloadKind.super.desiredPods(view, stored);
    }
}
