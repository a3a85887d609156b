package io.schedlint.whatif;

import io.schedlint.advice.DrainAdvice;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Attempt;
import io.schedlint.engine.NodeRemoval;
import io.schedlint.engine.Submission;
import io.schedlint.engine.rollout.Progress;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Workload;
import io.schedlint.workloads.Fault;
import io.schedlint.workloads.FaultState;
import io.schedlint.workloads.StoredWorkloadJudge;
import io.schedlint.workloads.TopLevelWorkload;
import io.schedlint.workloads.TopLevelWorkloads;
import io.schedlint.workloads.WorkloadName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects the workloads that a change leaves worse off than they are on the current cluster. */
public final class Regressions {
    private final ClusterView before;
    private final TopLevelWorkloads workloads;
    private final Deadline deadline;
    private final boolean explains;
    private final Map<WorkloadName, Fault> worse = new HashMap<>();
    private final Map<WorkloadName, Integer> stranded = new HashMap<>();
    private final Map<WorkloadName, Integer> unplaceable = new HashMap<>();
    private final Set<WorkloadName> needingDrainedNodes = new HashSet<>();
    private @Nullable NodeRemoval removal;

    /** @param explains false if only {@link #shortfalls} is needed, which is far cheaper */
    public Regressions(ClusterView before, Deadline deadline, boolean explains) {
        this.before = before;
        this.deadline = deadline;
        this.explains = explains;
        workloads = new TopLevelWorkloads(before);
    }

    /** The workloads that get worse, worst first, each in the state that it would be in after the change. */
    public List<Fault> worse() {
        return worse.values().stream().sorted(Fault.WORST_FIRST).toList();
    }

    /** For each workload, how many pods would find no node, either at once or at their next restart. */
    public Map<WorkloadName, Integer> shortfalls() {
        Map<WorkloadName, Integer> all = new HashMap<>(unplaceable);
        all.putAll(stranded);
        return all;
    }

    Map<WorkloadName, Integer> stranded() {
        return stranded;
    }

    Deadline deadline() {
        return deadline;
    }

    /** Makes all later verdicts assume that these nodes are removed. */
    void without(NodeRemoval nodes) {
        removal = nodes;
    }

    Set<WorkloadName> needingDrainedNodes() {
        return needingDrainedNodes;
    }

    /** Records a regression if the controller ends up with fewer placed pods than it has now. */
    public void recordPlacement(Submission submission, Attempt attempt) {
        Workload controller = submission.workload();
        Progress progress = attempt.progress();
        int keeps = progress.placed() + progress.oldPodsLeft();
        int lost = progress.isComplete() ? 0 : Math.min(running(before, controller), progress.wanted()) - keeps;
        if (lost > 0) {
            stranded.merge(workloads.topLevelNameOf(controller), lost, Integer::sum);
            note(
                    attempt.placement().view(),
                    submission,
                    progress.pending() == null ? FaultState.NOT_CREATED : FaultState.PENDING,
                    keeps);
        }
    }

    /** Records a regression if the controller's next restart would go worse on the changed cluster. */
    public void compareRestarts(ClusterView changed, Workload controller) {
        if (stranded.containsKey(workloads.topLevelNameOf(controller))) {
            return;
        }
        Submission restart = Submission.restart(controller);
        WorseRestart found = WorseRestart.find(
                before, changed, restart, outcome -> outcome.verdict().isAtLeast(Verdict.WAITS), deadline);
        if (found != null) {
            unplaceable.merge(workloads.topLevelNameOf(controller), found.lost(), Integer::sum);
            boolean isPending =
                    TopLevelWorkload.of(controller).pods(before).stream().anyMatch(pod -> !pod.isPlaced());
            note(
                    changed,
                    restart,
                    isPending ? FaultState.PENDING : FaultState.CANNOT_COME_BACK,
                    running(before, controller));
        }
    }

    public static int running(ClusterView view, Workload controller) {
        return (int) TopLevelWorkload.of(controller).pods(view).stream()
                .filter(Pod::isPlaced)
                .count();
    }

    private void note(ClusterView view, Submission submission, FaultState state, int running) {
        deadline.check();
        if (!explains) {
            return;
        }
        WorkloadName name = workloads.topLevelNameOf(submission.workload());
        Judgement judgement = WorseRestart.newFindingsFirst(
                StoredWorkloadJudge.explained(view, submission), StoredWorkloadJudge.explained(before, submission));
        Verdict verdict =
                removal == null ? judgement.verdict() : removal.verdict(submission.workload(), judgement.verdict());
        if (verdict != judgement.verdict()) {
            needingDrainedNodes.add(name);
        }
        if (removal != null) {
            judgement = DrainAdvice.withoutNodes(judgement, verdict);
        }
        Fault fault = new Fault(name, state, submission, judgement, running, null, "");
        if (fault.verdict() != Verdict.SCHEDULABLE) {
            worse.merge(name, fault, Regressions::together);
        }
    }

    /** Merges the faults of two parts of one top-level workload, such as two Jobs of a CronJob. */
    public static Fault together(Fault one, Fault other) {
        Fault worst = Fault.WORST_FIRST.compare(one, other) <= 0 ? one : other;
        if (one.isJudgedItself() || other.isJudgedItself()) {
            return one.state().compareTo(other.state()) <= 0 ? one : other;
        }
        Judgement sum = StoredWorkloadJudge.restated(
                worst.judgement(),
                worst.judgement().workload(),
                (long) one.judgement().wanted() + other.judgement().wanted(),
                (long) one.judgement().placed() + other.judgement().placed());
        return new Fault(
                worst.name(), worst.state(), worst.submission(), sum, one.running() + other.running(), null, "");
    }
}
