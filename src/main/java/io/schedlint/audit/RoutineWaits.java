package io.schedlint.audit;

import io.schedlint.advice.text.ScaleUpText;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.model.Moment;
import io.schedlint.model.queue.QueuedWorkload;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.workload.Workload;
import io.schedlint.workloads.Fault;
import io.schedlint.workloads.FaultState;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.stream.Stream;

/** Decides what a wait for an autoscaler or in a queue means for a workload that is already in the cluster. */
final class RoutineWaits {
    /** cluster-autoscaler gives up on a node after this long. */
    private static final Duration LONGEST_SCALE_UP = Duration.ofMinutes(15);

    private RoutineWaits() {}

    static WorkloadAuditor.AuditResult reconsider(WorkloadAuditor.AuditResult result, ClusterView view, Moment now) {
        Fault fault = result.fault();
        if (fault != null && fault.judgement().findings().stream().anyMatch(RoutineWaits::holdsInQueue)) {
            return inQueue(fault, view);
        }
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

    private static boolean holdsInQueue(Finding finding) {
        return finding.code().isAboutQueue() && finding.severity() != Severity.NOTE;
    }

    /** A suspended job lacks no pods by its own count, so only its Workload shows that it is waiting to start. */
    private static WorkloadAuditor.AuditResult inQueue(Fault fault, ClusterView view) {
        Workload workload = fault.submission().workload();
        Instant queuedSince = Stream.concat(Stream.of(workload), view.ownedBy(workload).stream())
                .map(job -> view.queues().ownedBy(job.namespace(), job.asOwner()))
                .filter(queued -> queued != null && queued.reservation() == null)
                .map(QueuedWorkload::created)
                .min(Comparator.naturalOrder())
                .orElse(null);
        boolean isSuspendedJob =
                workload.suspended() && WorkloadKinds.of(workload).startsAtOnce() && fault.running() == 0;
        FaultState state = fault.state() == FaultState.CANNOT_COME_BACK && (queuedSince != null || isSuspendedJob)
                ? FaultState.NOT_CREATED
                : fault.state();
        if (fault.judgement().waitsItsTurn() && state == FaultState.CANNOT_COME_BACK) {
            return WorkloadAuditor.AuditResult.HEALTHY;
        }
        return WorkloadAuditor.AuditResult.of(new Fault(
                fault.name(),
                fault.judgement().waitsItsTurn() ? FaultState.QUEUED : state,
                fault.submission(),
                fault.judgement(),
                fault.running(),
                queuedSince != null ? queuedSince : fault.since(),
                fault.recorded(),
                fault.pods()));
    }
}
