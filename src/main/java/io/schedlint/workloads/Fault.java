package io.schedlint.workloads;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Submission;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row: a workload whose pods do not run, or would not run again.
 *
 * @param submission what was judged, which may be one of the workload's pods or ReplicaSets
 * @param running how many of its pods have a node now
 * @param since null where the cluster does not say
 * @param recorded what the scheduler or the controller wrote about it; empty if nothing
 * @param pods those that it has now; empty in a what-if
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

    /** What is left of it after waivers. */
    public Verdict verdict() {
        return judgement.effectiveVerdict();
    }

    /** Whether the judgement is about the very object that the row names, so that its patches apply to it. */
    public boolean isJudgedItself() {
        return name.equals(WorkloadName.of(judgement.workload()));
    }

    /** The first finding, which is the gravest or, in a what-if, the gravest that is new. */
    public @Nullable Finding mainFinding() {
        return judgement.findings().isEmpty() ? null : judgement.findings().get(0);
    }

    /** With the proved fixes, the search for which costs several judgements. */
    public Fault withFixes(ClusterView view) {
        List<Fix> fixes = StoredWorkloadJudge.withFixes(view, submission).fixes().stream()
                .filter(fix -> isJudgedItself() || fix.patch().isEmpty())
                .toList();
        return with(judgement.withFixes(fixes), pods);
    }

    public Fault with(Judgement other, List<Pod> present) {
        return new Fault(name, state, submission, other, running, since, recorded, present);
    }
}
