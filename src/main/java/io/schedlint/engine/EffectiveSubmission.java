package io.schedlint.engine;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.admission.AdmittedPod;
import io.schedlint.engine.admission.Assumptions;
import io.schedlint.engine.admission.PodAdmission;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.kinds.StatefulSetOrdinals;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.engine.simulation.PodSetPlacement;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.Workload;
import java.util.Set;

/**
 * Reduces a submission to one template on one view, which is all that the engine can simulate. A StatefulSet's missing
 * pods below its partition use the previous template: they are placed first or, if they do not fit, judged instead.
 *
 * @param before the view without the pods that were placed first
 * @param granted how many of the desired pods are not made from the judged template
 */
record EffectiveSubmission(ClusterView view, Submission submission, int granted, ClusterView before) {
    /** Whether this class placed the pod, in which case its node is only one possibility and proves nothing. */
    boolean wasPlacedFirst(Pod pod) {
        return before.find(pod.key(), Pod.class) == null;
    }

    static EffectiveSubmission of(ClusterView view, Submission applied, Deadline deadline) {
        Submission submission = applied.effective(view);
        Workload workload = submission.workload();
        Workload previous = submission.previous();
        if (previous == null
                || submission.keepsTemplate()
                || workload.strategy().partition() == 0) {
            return new EffectiveSubmission(view, submission, 0, view);
        }
        OwnPods own = submission.ownPods(view);
        Set<Integer> ordinals = StatefulSetOrdinals.missingBelowPartition(workload, submission.replicas(), own);
        if (ordinals.isEmpty()) {
            return new EffectiveSubmission(view, submission, 0, view);
        }
        Workload earlier = workload.withTemplate(previous.template());
        AdmittedPod old =
                PodAdmission.admit(view, earlier, Assumptions.likeliest(view, workload.namespace(), false), null);
        PodSetPlacement placement = new PodSetPlacement(view, old, deadline, true);
        own.leaving().forEach(placement::release);
        return ordinals.stream()
                        .map(old::replica)
                        .allMatch(replica -> placement.create(replica) && placement.place(replica))
                ? new EffectiveSubmission(placement.result(), submission, ordinals.size(), view)
                : new EffectiveSubmission(
                        view,
                        submission.with(earlier),
                        Math.max(0, submission.replicas() - workload.strategy().partition()),
                        view);
    }
}
