package io.schedlint.engine;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.scaleup.LaunchedNode;
import io.schedlint.model.result.AddedNodes;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Workload;
import java.util.Comparator;
import java.util.List;

/**
 * The assessments of one object's pod sets, each judged with the earlier ones already placed.
 *
 * @param view the cluster before the object is applied
 * @param sets empty if time ran out
 * @param shortages what the pod sets that must run together lack even on an idle cluster
 */
public record GroupAssessment(
        Submission submission, ClusterView view, List<Assessment> sets, List<Shortage> shortages) {
    public Workload workload() {
        return submission.workload();
    }

    public Verdict verdict() {
        return shortages.isEmpty()
                ? sets.stream()
                        .map(Assessment::verdict)
                        .max(Comparator.naturalOrder())
                        .orElse(Verdict.UNKNOWN)
                : Verdict.NEVER;
    }

    /** Whether each pod set that has to wait does so only for new nodes. */
    public boolean autoscalerWillHelp() {
        return verdict() == Verdict.WAITS
                && sets.stream().allMatch(set -> set.verdict() == Verdict.SCHEDULABLE || set.autoscalerWillHelp());
    }

    /** What its pod sets were promised, each by itself. */
    public List<AddedNodes> promisedNodes() {
        return sets.stream()
                .filter(Assessment::isPromisedNodes)
                .flatMap(set -> LaunchedNode.byPool(set.autoscaling().nodes()).stream())
                .toList();
    }

    public int placed() {
        return sets.stream().mapToInt(Assessment::placed).sum();
    }

    /** The lowest priority among the object's pods. */
    public int priority() {
        return sets.stream()
                .mapToInt(set -> set.admitted().pod().spec().priority().rank())
                .min()
                .orElse(0);
    }
}
