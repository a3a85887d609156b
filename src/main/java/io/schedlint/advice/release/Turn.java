package io.schedlint.advice.release;

import io.schedlint.advice.PodSets;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.Engine;
import io.schedlint.engine.Submission;
import io.schedlint.engine.admission.ObjectAdmission;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.engine.placement.Deadline;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * One workload's turn in a release.
 *
 * @param view as the workload finds it
 * @param sets the engine's word on each of its pod sets; empty if time ran out
 */
record Turn(Submission submission, ClusterView view, List<Assessment> sets) {
    static Turn take(ClusterView view, Submission submission, Duration budget) {
        List<Assessment> sets = new ArrayList<>();
        Deadline deadline = Deadline.after(budget);
        List<Submission> parts = submission.bySet();
        try {
            for (int index = 0; index < parts.size(); index++) {
                sets.add(new Engine(PodSets.after(view, parts.subList(0, index), deadline), parts.get(index), deadline)
                        .assess());
            }
        } catch (Deadline.OutOfTime e) {
            sets.clear();
        }
        return new Turn(submission, view, sets);
    }

    Workload workload() {
        return submission.workload();
    }

    Verdict verdict() {
        return sets.stream()
                .map(Assessment::verdict)
                .max(Comparator.naturalOrder())
                .orElse(Verdict.UNKNOWN);
    }

    int placed() {
        return sets.stream().mapToInt(Assessment::placed).sum();
    }

    int rank() {
        return sets.stream()
                .mapToInt(set -> set.admitted().pod().spec().priority().rank())
                .min()
                .orElse(0);
    }

    /** The view that the next one finds. What could not run even alone takes no room. */
    ClusterView after(Duration budget) {
        boolean takesRoom = verdict() != Verdict.NEVER
                && placed() > 0
                && WorkloadKinds.of(workload()).startsAtOnce();
        try {
            return ObjectAdmission.counting(
                    takesRoom ? PodSets.after(view, submission.bySet(), Deadline.after(budget)) : view,
                    workload().bySet().get(0));
        } catch (Deadline.OutOfTime e) {
            return view;
        }
    }
}
