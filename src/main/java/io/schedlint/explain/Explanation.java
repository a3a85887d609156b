package io.schedlint.explain;

import io.schedlint.audit.WorkloadAuditor;
import io.schedlint.capacity.NodeReasons;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.Solver;
import io.schedlint.engine.Submission;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.engine.simulation.PodSetPlacement;
import io.schedlint.filter.FilterChain;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.workload.Workload;
import io.schedlint.rightsize.UnusedRequests;
import io.schedlint.workloads.Fault;
import io.schedlint.workloads.FaultState;
import io.schedlint.workloads.StoredWorkloadJudge;
import io.schedlint.workloads.TopLevelWorkload;
import io.schedlint.workloads.TopLevelWorkloads;
import io.schedlint.workloads.WorkloadName;
import java.util.Collections;
import java.util.Comparator;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * All that is known about one workload or pod.
 *
 * @param fault null if it runs and would run again
 * @param ofController for a pod, the fault of its workload, which may be more severe
 * @param fixed the object that the fixes patch; for a pod this is its workload, since a pod cannot be changed
 * @param refusal why the scheduler would reject the pod before it looks at any node
 * @param idleRoom null unless it waits for capacity that, by the usage metrics, others request but do not use
 */
public record Explanation(
        WorkloadName name,
        @Nullable Fault fault,
        @Nullable Fault ofController,
        Judgement judgement,
        ObjectKey fixed,
        int running,
        @Nullable String refusal,
        NodeReasons nodes,
        @Nullable UnusedRequests idleRoom) {

    private static final Set<Code> FOR_ROOM =
            Set.of(Code.NO_ROOM, Code.QUOTA_EXCEEDED, Code.ROLLOUT_DEADLOCK, Code.AUTOSCALER);

    /** @param withUse adds the pods' usage metrics to the view; it is called only if they matter */
    public static Explanation of(ClusterView view, TopLevelWorkload topLevel, UnaryOperator<ClusterView> withUse) {
        Fault fault = new WorkloadAuditor(view).examine(topLevel).fault();
        Workload last = topLevel.parts().get(topLevel.parts().size() - 1);
        Submission submission = fault != null ? fault.submission() : Submission.restart(last);
        Judgement judgement =
                fault != null ? fault.withFixes(view).judgement() : StoredWorkloadJudge.withFixes(view, submission);
        ObjectKey fixed = judgement.workload();
        Fault ofController = fault != null && topLevel.isBarePod() ? faultOfController(view, last) : null;
        if (ofController != null && ofController.isJudgedItself()) {
            judgement =
                    judgement.withFixes(ofController.withFixes(view).judgement().fixes());
            fixed = ofController.judgement().workload();
        }
        Assessment assessment = Collections.max(
                new Solver(view).assess(submission, Deadline.none()).sets(), Comparator.comparing(Assessment::verdict));
        // If not all pods were placed, the chain shows the nodes as the first unplaced pod sees them.
        FilterChain chain = assessment.today().progress().isComplete()
                ? firstPod(view, topLevel, assessment)
                : assessment.today().placement().chain();
        NodeSet missed = assessment.today().progress().missedNodes();
        return new Explanation(
                topLevel.name(),
                fault,
                ofController,
                judgement,
                fixed,
                (int) topLevel.pods(view).stream().filter(Pod::isPlaced).count(),
                chain.refusal(),
                assessment.uncertainties().nodesAreUnknown()
                                || (assessment.queue() != null
                                        && assessment.queue().pods() == null)
                        ? NodeReasons.NONE
                        : NodeReasons.of(chain, missed.isEmpty() ? view.nodes().all() : missed),
                waitsForRoom(fault) ? UnusedRequests.of(withUse.apply(view), topLevel) : null);
    }

    private static boolean waitsForRoom(@Nullable Fault fault) {
        return fault != null
                && fault.state() != FaultState.CANNOT_COME_BACK
                && fault.judgement().findings().stream().anyMatch(finding -> FOR_ROOM.contains(finding.code()));
    }

    /** Whether the message that the scheduler recorded differs from what schedlint finds now. */
    public boolean disagrees() {
        String ours = judgement.schedulerMessage();
        return fault != null
                && !fault.recorded().isEmpty()
                && (ours == null || !fault.recorded().startsWith(ours));
    }

    private static @Nullable Fault faultOfController(ClusterView view, Workload bare) {
        Pod pod = view.find(bare.key(), Pod.class);
        TopLevelWorkload controller = pod == null || pod.owner() == null ? null : new TopLevelWorkloads(view).of(pod);
        return controller == null
                ? null
                : new WorkloadAuditor(view).examine(controller).fault();
    }

    private static FilterChain firstPod(ClusterView view, TopLevelWorkload topLevel, Assessment assessment) {
        PodSetPlacement placement = new PodSetPlacement(view, assessment.admitted(), Deadline.none(), false);
        topLevel.pods(view).forEach(placement::release);
        return placement.chain();
    }
}
