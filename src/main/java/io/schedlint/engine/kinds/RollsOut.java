package io.schedlint.engine.kinds;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.Workload;
import java.util.Map;

/** Implemented by the kinds that replace their pods when the template changes. The defaults replace none. */
public interface RollsOut {
    RollsOut NEVER = new RollsOut() {};

    static RollsOut of(Workload workload) {
        return WorkloadKinds.of(workload) instanceof RollsOut rollout ? rollout : NEVER;
    }

    /** The workload with the template that missing pods are really created from, which may not be the applied one. */
    default Workload withEffectiveTemplate(ClusterView view, Workload workload, Workload previous) {
        return workload;
    }

    /** Whether an update leaves the pod as it is. */
    default boolean isHeldBack(Workload workload, Pod pod) {
        return false;
    }

    /** Whether pausing it stops only the rollout, so that a change of replicas still takes effect. */
    default boolean scalesWhilePaused() {
        return false;
    }

    /** Whether added replicas are first made from the old template. */
    default boolean scalesBeforeRolling(Workload workload) {
        return false;
    }

    /** Whether a rollout deletes old pods that are not ready, and does not wait for them. */
    default boolean replacesUnreadyPods() {
        return false;
    }

    /** How many old pods stay until the first new one runs. */
    default long keptForFirstNewPod(Workload workload, int wanted) {
        return 0;
    }

    /** The fields of {@code rollingUpdate} that let that many more old pods go first; empty if there are none. */
    default Map<String, Integer> looser(Workload workload, int wanted, int more) {
        return Map.of();
    }

    default Limit limit(Workload workload, int wanted) {
        return new Limit("/spec", "its strategy");
    }

    /**
     * The setting that keeps old pods in the way of new ones.
     *
     * @param pointer the JSON Pointer of the strategy
     * @param rule the setting, in words
     */
    record Limit(String pointer, String rule) {}
}
