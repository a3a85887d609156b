package io.schedlint.workloads;

import io.schedlint.advice.SharedScaleUps;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Submission;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.AddedNodes;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A workload whose pods do not run, or would not run if they were recreated. It is one row of a report.
 *
 * @param submission what was judged, which may be one of the workload's pods or ReplicaSets
 * @param running how many of its pods have a node now
 * @param since when the problem began; null if the cluster does not record that
 * @param recorded the scheduler's or the controller's message about it; empty if there is none
 * @param pods the workload's current pods; empty in a what-if
 */
public record Fault(
        WorkloadName name,
        FaultState state,
        Submission submission,
        Judgement judgement,
        int running,
        @Nullable Instant since,
        String recorded,
        List<Pod> pods) {

    public static final Comparator<Fault> WORST_FIRST = Comparator.comparing(Fault::verdict, Comparator.reverseOrder())
            .thenComparing(Fault::state)
            .thenComparing(Fault::name);

    public Fault(
            WorkloadName name,
            FaultState state,
            Submission submission,
            Judgement judgement,
            int running,
            @Nullable Instant since,
            String recorded) {
        this(name, state, submission, judgement, running, since, recorded, List.of());
    }

    /** The verdict after waived findings are left out. */
    public Verdict verdict() {
        return judgement.effectiveVerdict();
    }

    /** Whether the named workload itself was judged, and not one of its parts, so that the patches apply to it. */
    public boolean isJudgedItself() {
        return name.equals(WorkloadName.of(judgement.workload()));
    }

    /** The first finding, which is the most severe one or, in a what-if, the most severe new one. */
    public @Nullable Finding mainFinding() {
        return judgement.findings().isEmpty() ? null : judgement.findings().get(0);
    }

    /** Returns a copy with verified fixes. Searching for them costs several judgements. */
    public Fault withFixes(ClusterView view) {
        return with(judgement.withFixes(StoredWorkloadFixes.of(view, this)), pods);
    }

    /** Withdraws the promises of nodes that the pools cannot keep for all of the Pending workloads at once. */
    public static List<Fault> sharingPools(ClusterView view, List<Fault> faults) {
        List<Fault> promised = faults.stream()
                .filter(fault -> fault.state == FaultState.PENDING
                        && !fault.judgement.scaleUp().isEmpty())
                .toList();
        Map<ObjectKey, List<AddedNodes>> scaleUps = new LinkedHashMap<>();
        promised.forEach(fault -> scaleUps.put(fault.submission.workload().key(), fault.judgement.scaleUp()));
        SharedScaleUps shared = new SharedScaleUps(
                view, promised.stream().map(Fault::submission).toList(), scaleUps, StoredWorkloadJudge.PATIENCE);
        return faults.stream()
                .map(fault -> fault.state == FaultState.PENDING
                        ? fault.with(shared.applyTo(fault.judgement), fault.pods)
                        : fault)
                .toList();
    }

    public Fault with(Judgement other, List<Pod> present) {
        return new Fault(name, state, submission, other, running, since, recorded, present);
    }
}
