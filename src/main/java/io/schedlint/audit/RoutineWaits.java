package io.schedlint.audit;

import io.schedlint.advice.text.ScaleUpText;
import io.schedlint.model.Moment;
import io.schedlint.model.result.Judgement;
import io.schedlint.workloads.Fault;
import io.schedlint.workloads.FaultState;
import java.time.Duration;

/** Decides what a wait for an autoscaler means for a workload that is already in the cluster. */
final class RoutineWaits {
    /** cluster-autoscaler gives up on a node after this long. */
    private static final Duration LONGEST_SCALE_UP = Duration.ofMinutes(15);

    private RoutineWaits() {}

    static WorkloadAuditor.AuditResult reconsider(WorkloadAuditor.AuditResult result, Moment now) {
        Fault fault = result.fault();
        if (fault == null || fault.judgement().scaleUp().isEmpty()) {
            return result;
        }
        if (fault.state() == FaultState.CANNOT_COME_BACK) {
            // Its pods run, and would get new nodes if they had to start again.
            return WorkloadAuditor.AuditResult.HEALTHY;
        }
        if (fault.since() == null || now.mayBeBefore(fault.since().plus(LONGEST_SCALE_UP))) {
            return result;
        }
        Judgement overdue = fault.judgement()
                .withoutScaleUp(ScaleUpText.overdue(fault.judgement().scaleUp(), LONGEST_SCALE_UP));
        return WorkloadAuditor.AuditResult.of(fault.with(overdue, fault.pods()));
    }
}
