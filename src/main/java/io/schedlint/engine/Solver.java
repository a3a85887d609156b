package io.schedlint.engine;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.admission.ObjectAdmission;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.model.result.Verdict;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;

/**
 * Places pod sets one after another, each on the cluster as the earlier ones left it. It serves the pod sets of one
 * object, the workloads of a release, and the pods that are recreated after a drain. Views are immutable, so to try an
 * alternative, create another solver on {@link #view()}.
 */
public final class Solver {
    private ClusterView view;

    public Solver(ClusterView view) {
        this.view = view;
    }

    public ClusterView view() {
        return view;
    }

    /** Judges an object as the cluster is now, and places nothing. */
    public GroupAssessment assess(Submission submission, Deadline deadline) {
        List<Submission> parts = submission.bySet();
        List<Assessment> sets = new ArrayList<>();
        Solver trial = new Solver(view);
        for (Submission part : parts) {
            sets.add(new Engine(trial.view, part, deadline).assess());
            if (sets.size() < parts.size()) {
                trial.place(part, deadline);
            }
        }
        return new GroupAssessment(submission, view, sets, GroupBound.ofOneObject(view, sets));
    }

    /** Judges an object within a time budget. If time runs out, the verdict is unknown. */
    public GroupAssessment assess(Submission submission, Duration budget) {
        try {
            Deadline deadline = Deadline.after(budget);
            return deadline.bound(() -> assess(submission, deadline));
        } catch (Deadline.OutOfTime e) {
            return new GroupAssessment(submission, view, List.of(), List.of());
        }
    }

    /** Runs the controller of one pod set, and keeps the pods that it places. */
    public Attempt place(Submission set, Deadline deadline) {
        Attempt attempt = new Engine(view, set, deadline).simulate();
        view = set.isFromFile() ? attempt.placement().result() : ReplacementPods.viewAfter(attempt);
        return attempt;
    }

    /** Applies an object that was just judged. One that could not run even alone uses no resources. */
    public void apply(GroupAssessment group, Duration budget) {
        boolean takesRoom = group.verdict() != Verdict.NEVER
                && group.placed() > 0
                && WorkloadKinds.of(group.workload()).startsAtOnce();
        try {
            Solver trial = new Solver(view);
            Deadline deadline = Deadline.after(budget);
            if (takesRoom) {
                group.submission().bySet().forEach(set -> trial.place(set, deadline));
            }
            view = ObjectAdmission.counting(trial.view, group.workload().bySet().get(0));
        } catch (Deadline.OutOfTime e) {
            // Those that follow are judged without it, which can only be in their favour.
        }
    }

    /**
     * Judges and applies objects that are submitted together. One that waits is tried again at the end, since a later
     * one may free room or create the pods that its affinity requires.
     *
     * @return the assessments, in the order in which the objects were applied
     */
    public List<GroupAssessment> applyAll(List<Submission> submissions, Duration budgetForEach) {
        Deque<Submission> queue = new ArrayDeque<>(submissions);
        List<GroupAssessment> applied = new ArrayList<>();
        int deferred = 0;
        while (!queue.isEmpty()) {
            GroupAssessment group = assess(queue.removeFirst(), budgetForEach);
            boolean waits = group.verdict() == Verdict.WAITS;
            if (waits && deferred < queue.size()) {
                queue.addLast(group.submission());
                deferred++;
            } else {
                deferred = waits && (group.placed() == 0 || !hasPodAffinity(queue)) ? deferred : 0;
                applied.add(group);
                apply(group, budgetForEach);
            }
        }
        return applied;
    }

    private static boolean hasPodAffinity(Collection<Submission> queue) {
        return queue.stream()
                .flatMap(each -> each.workload().podSets().stream())
                .anyMatch(set -> !set.template().spec().podRules().affinity().isEmpty());
    }
}
