package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.UpperBound;
import io.schedlint.filter.framework.Bound;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Scaler;
import java.util.List;

/** Explains the replicas that a workload's autoscaler asks for. */
final class ScalerCauses {
    private ScalerCauses() {}

    static List<Cause> explain(Evidence evidence) {
        Scaler scaler = evidence.view().scalerOf(evidence.workload());
        int placed = evidence.attempt().progress().placed();
        if (scaler == null || scaler.least() < evidence.wanted() || scaler.least() < 2 || placed == 0) {
            return List.of();
        }
        return List.of(Cause.of(Code.REPLICA_RANGE, evidence.countField())
                .saying("%s keeps the workload at %s pods or more".formatted(scaler, scaler.least()))
                .about(Bound.ALL)
                .hint("lower its " + scaler.field("min") + ", or make room for that many pods"));
    }

    static List<Cause> notes(Evidence evidence) {
        Assessment assessment = evidence.assessment();
        Scaler scaler = assessment.verdict() == Verdict.SCHEDULABLE && assessment.wanted() > 0
                ? evidence.view().scalerOf(evidence.workload())
                : null;
        if (scaler == null || scaler.most() <= assessment.wanted() || scaler.most() == Integer.MAX_VALUE) {
            return List.of();
        }
        UpperBound upperBound = assessment.upperBoundFor(scaler.most());
        long reach = Math.max(assessment.wanted(), upperBound.pods());
        String limit = upperBound.created() < upperBound.fitting()
                ? "the namespace's quota admits"
                : "even an idle cluster holds";
        return reach >= scaler.most()
                ? List.of()
                : List.of(Cause.of(Code.REPLICA_RANGE, evidence.countField())
                        .saying("%s has %s %s, but %s at most %s of these pods"
                                .formatted(scaler, scaler.field("max"), scaler.most(), limit, reach))
                        .hint("lower " + scaler.field("max") + ", or make room; any further pods would not run"));
    }
}
