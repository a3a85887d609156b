package io.schedlint.engine.kinds;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.Kind;
import io.schedlint.model.workload.Revision;
import io.schedlint.model.workload.Workload;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the controller of a kind of workload does. The defaults are those of a controller that keeps a number of pods
 * running. A kind that does more also implements {@link PodCreation}, {@link AdoptsOrphans} or {@link RollsOut}.
 */
public interface WorkloadKind {
    /** The kind through which the controller creates its pods; null if it creates them directly. */
    default @Nullable Kind child() {
        return null;
    }

    /** @param wanted the revision that is being applied */
    default OwnPods ownPods(ClusterView view, Workload stored, Revision wanted) {
        return OwnPods.sorted(OwnPods.ownedDirectly(view, stored), unused -> true);
    }

    /** How many pods a stored workload should have at this moment. */
    default long desiredPods(ClusterView view, Workload stored) {
        return stored.suspended() && !RollsOut.of(stored).scalesWhilePaused()
                ? 0
                : Objects.requireNonNullElse(stored.replicas(), 1);
    }

    /** How many pods must run at once for the workload to be of any use. */
    default int usefulMinimum(int wanted) {
        return finishesPodByPod() || isDaemonSet() ? 1 : wanted;
    }

    /** Whether its pods are created as soon as it is applied. */
    default boolean startsAtOnce() {
        return true;
    }

    /** Whether its pods run to completion, so that the next pod can use the room of one that has finished. */
    default boolean finishesPodByPod() {
        return false;
    }

    /** Whether the workload finishes by itself, and so frees its room. */
    default boolean ends() {
        return finishesPodByPod();
    }

    /** Whether it is a DaemonSet, which ties each pod to one node. ArchitectureTest limits the callers. */
    default boolean isDaemonSet() {
        return false;
    }
}
