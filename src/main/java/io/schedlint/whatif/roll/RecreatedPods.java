package io.schedlint.whatif.roll;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.admission.AdmittedPod;
import io.schedlint.engine.kinds.Owners;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.engine.simulation.PodSetPlacement;
import io.schedlint.model.Kind;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.policy.Quota;
import io.schedlint.model.workload.Workload;
import io.schedlint.whatif.PendingWorkloads;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Predicts the pod that replaces an evicted one, in the simple case where its controller just creates another. */
public final class RecreatedPods {
    private record Maker(String namespace, Owner owner) {}

    /** @param next null if predicting the replacement takes the full engine */
    private record Recreated(PodSpec evicted, @Nullable PodSpec next) {}

    private final ClusterView view;
    private final Map<Maker, Recreated> known = new HashMap<>();

    public RecreatedPods(ClusterView view) {
        this.view = view;
    }

    /** Returns null if predicting the replacement takes the full engine. */
    public @Nullable Pod of(Pod pod) {
        Recreated recreated = known.compute(
                new Maker(pod.namespace(), Objects.requireNonNull(pod.owner())),
                (maker, last) -> last != null && last.evicted().equals(pod.spec())
                        ? last
                        : new Recreated(pod.spec(), spec(pod)));
        return recreated.next() == null ? null : pod.withSpec(recreated.next());
    }

    private @Nullable PodSpec spec(Pod pod) {
        if (!pod.spec().resourceClaims().isEmpty()) {
            return null;
        }
        Workload maker = view.controller(pod.namespace(), pod.owner());
        if (maker == null) {
            return pod.spec();
        }
        maker = maker.podSets().size() > 1 ? Owners.controllerOf(view, pod) : maker;
        PodSpec template = maker.template().spec();
        AdmittedPod admitted = PendingWorkloads.admit(view, maker, pod);
        if (maker.deleting()
                || !admitted.refusals().isEmpty()
                || !template.nodeRules().nodeName().isEmpty()
                || isOverQuota(admitted, pod)) {
            return null;
        }
        // The pod shows what admission adds, unless the template has changed since.
        if (pod.spec().looksMadeFrom(template) && maker.template().revision().made(pod)) {
            return pod.spec();
        }
        // Other pods are checked against the evicted pod's anti-affinity, so the replacement's must be the same.
        PodSpec next = admitted.pod().spec().withVolumes(pod.spec().volumes());
        return next.podRules().antiAffinity().equals(pod.spec().podRules().antiAffinity()) ? next : null;
    }

    private boolean isOverQuota(AdmittedPod admitted, Pod pod) {
        if (view.list(Kind.RESOURCE_QUOTA, pod.namespace(), Quota.class).isEmpty()) {
            return false;
        }
        PodSetPlacement placement = new PodSetPlacement(view, admitted, Deadline.none(), false);
        placement.release(pod);
        return placement.create(1) == 0;
    }
}
