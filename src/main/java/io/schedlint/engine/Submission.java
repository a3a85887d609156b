package io.schedlint.engine;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.model.workload.Strategy;
import io.schedlint.model.workload.Workload;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A workload to judge.
 *
 * @param previous the version that it replaces
 * @param restarts every pod that it has is to be placed again
 */
public record Submission(Workload workload, @Nullable Workload previous, boolean restarts) {
    public static Submission create(Workload workload) {
        return new Submission(workload, null, false);
    }

    public static Submission update(Workload workload, Workload previous) {
        return new Submission(workload, previous, false);
    }

    /** A stored workload, as if all of its pods had just been deleted. */
    public static Submission restart(Workload stored) {
        return new Submission(stored, stored, true);
    }

    /** The same submission with another version of the manifest. */
    public Submission with(Workload changed) {
        return new Submission(Objects.requireNonNull(changed.partLike(workload)), previous, restarts);
    }

    /** One submission for each pod set. All other methods are for such a one. */
    public List<Submission> bySet() {
        return workload.bySet().stream()
                .map(part -> new Submission(part, previous == null ? null : previous.partLike(part), restarts))
                .toList();
    }

    /** Whether a controller will start to replace pods. */
    public boolean startsRollout() {
        if (previous == null || workload.suspended() || workload.strategy().type() == Strategy.Type.ON_DELETE) {
            return false;
        }
        return previous.suspended() || !keepsTemplate();
    }

    /** The replicas that are asked for. A manifest that leaves them out keeps those that the workload has. */
    public int replicas() {
        if (workload.suspended() && !isPausedAsItWas()) {
            return 0;
        }
        if (workload.replicas() != null) {
            return workload.replicas();
        }
        return previous != null && previous.replicas() != null ? previous.replicas() : 1;
    }

    public OwnPods ownPods(ClusterView view) {
        if (previous == null) {
            return OwnPods.NONE;
        }
        OwnPods own = WorkloadKinds.of(workload)
                .ownPods(view, previous, workload.template().revision());
        return restarts ? new OwnPods(List.of(), List.of(), own.all()) : own;
    }

    /** A paused Deployment rolls nothing out, but still scales. */
    private boolean isPausedAsItWas() {
        return WorkloadKinds.of(workload).scalesWhileSuspended() && keepsTemplate();
    }

    private boolean keepsTemplate() {
        return previous != null
                && workload.template().revision().keeps(previous.template().revision());
    }
}
