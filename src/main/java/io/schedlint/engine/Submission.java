package io.schedlint.engine;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.admission.PodUpdate;
import io.schedlint.engine.admission.UpdateValidation;
import io.schedlint.engine.kinds.Operators;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.kinds.RollsOut;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.engine.refusal.Refusal;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.SecuritySettings;
import io.schedlint.model.workload.Scaler;
import io.schedlint.model.workload.Strategy;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A workload to judge.
 *
 * @param previous the version that it replaces
 * @param restarts whether all of its pods are to be scheduled again
 * @param isFromFile whether the API server has yet to drop the fields that its version does not support
 */
public record Submission(Workload workload, @Nullable Workload previous, boolean restarts, boolean isFromFile) {
    public static Submission create(Workload workload) {
        return new Submission(workload, null, false, false);
    }

    public static Submission update(Workload workload, Workload previous) {
        return new Submission(workload, previous, false, false);
    }

    public static Submission ofFile(Workload workload, @Nullable Workload stored) {
        return new Submission(workload, stored, false, true);
    }

    /** A stored workload, as if all of its pods had just been deleted. */
    public static Submission restart(Workload stored) {
        return new Submission(stored, stored, true, false);
    }

    /** The same submission with another version of the manifest. */
    public Submission with(Workload changed) {
        return new Submission(Objects.requireNonNull(changed.partLike(workload)), previous, restarts, isFromFile);
    }

    /** One submission for each pod set. All other methods expect a submission with a single pod set. */
    public List<Submission> bySet() {
        List<Submission> sets = new ArrayList<>();
        for (Workload part : workload.bySet()) {
            sets.add(new Submission(part, previous == null ? null : previous.partLike(part), restarts, isFromFile));
        }
        return sets;
    }

    /** The submission with the replica count that its autoscaler sets and the template its controller really uses. */
    Submission effective(ClusterView view) {
        Workload resolved = Operators.resolved(view, workload);
        Scaler scaler = workload.hasScale() ? view.scalerOf(workload) : null;
        Submission scaled = with(
                scaler == null || scaler.applyTo(replicas()) == replicas()
                        ? resolved
                        : resolved.withReplicas(scaler.applyTo(replicas())));
        return previous == null || replicas() == 0
                ? scaled
                : scaled.with(RollsOut.of(workload).withEffectiveTemplate(view, scaled.workload, previous));
    }

    /** Whether a controller will start to replace pods. */
    public boolean startsRollout() {
        if (previous == null || workload.suspended() || workload.strategy().type() == Strategy.Type.ON_DELETE) {
            return false;
        }
        return previous.suspended() || !keepsTemplate();
    }

    /** The desired replicas. If the manifest omits them, the stored workload's count is kept. */
    public int replicas() {
        if (workload.suspended() && (previous == null || !RollsOut.of(workload).scalesWhilePaused())) {
            return 0;
        }
        return Objects.requireNonNullElse(
                workload.replicas(), previous != null && previous.replicas() != null ? previous.replicas() : 1);
    }

    public OwnPods ownPods(ClusterView view) {
        if (previous == null) {
            return OwnPods.adoptedBy(view, workload);
        }
        OwnPods own = WorkloadKinds.of(workload)
                .ownPods(view, previous, workload.template().revision());
        if (restarts || (isFromFile && UpdateValidation.isDeleted(view, previous)) || resizes(view)) {
            return new OwnPods(List.of(), List.of(), own.all());
        }
        return workload.suspended() && replicas() > 0
                ? OwnPods.sorted(own.all(), unused -> true)
                : withoutRefusedPods(own);
    }

    /** A pod that its kubelet refuses as root has a node, but will never start, so it does not count as running. */
    private static OwnPods withoutRefusedPods(OwnPods own) {
        Map<Boolean, List<Pod>> byRefusal = own.current().stream()
                .collect(Collectors.partitioningBy(pod -> !pod.ready()
                        && pod.waiting() != null
                        && pod.spec().security().users().stream().anyMatch(SecuritySettings.User::isRefusedAsRoot)));
        List<Pod> leaving = new ArrayList<>(own.leaving());
        leaving.addAll(byRefusal.getOrDefault(true, List.of()));
        return new OwnPods(byRefusal.getOrDefault(false, List.of()), own.outdated(), leaving);
    }

    /** The changes to immutable fields for which the API server would refuse the manifest. */
    List<Refusal.ImmutableChange> refusedChanges(ClusterView view) {
        return isFromFile && previous != null ? UpdateValidation.refusals(view, workload, previous) : List.of();
    }

    /** Whether it gives new requests or limits to a pod that exists. */
    public boolean resizes(ClusterView view) {
        PodUpdate update = isFromFile ? PodUpdate.of(view, workload) : null;
        return update != null && update.isResize();
    }

    /** Whether the controller's template stays as it is. */
    boolean keepsTemplate() {
        return previous != null
                && workload.template().revision().keeps(previous.template().revision());
    }
}
