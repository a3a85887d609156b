package io.schedlint.engine.rollout;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.filter.FitError;
import io.schedlint.model.pod.Pod;
import org.jspecify.annotations.Nullable;

/**
 * How far a controller gets.
 *
 * @param replicas how many desired pods the scheduler picks a node for; zero for a DaemonSet
 * @param pending the scheduler's message for the first pod that was created and found no node
 * @param oldPodsLeft pods of earlier templates that stay because the rollout has stopped
 * @param hadChoices whether the outcome could depend on which old pod was deleted, or where a new one was placed
 * @param blocker a StatefulSet's pod that is not ready, and that its controller waits for
 * @param missedNodes the nodes on which a DaemonSet's pod does not fit
 */
public record Progress(
        int wanted,
        int replicas,
        int placed,
        @Nullable FitError pending,
        int oldPodsLeft,
        boolean hadChoices,
        @Nullable Pod blocker,
        NodeSet missedNodes) {

    static Progress complete(int wanted) {
        return of(wanted, wanted, null, 0, true);
    }

    static Progress of(int wanted, long placed, @Nullable FitError pending, int oldPodsLeft, boolean hadChoices) {
        return new Progress(
                wanted, wanted, (int) Math.min(wanted, placed), pending, oldPodsLeft, hadChoices, null, NodeSet.NONE);
    }

    public boolean isComplete() {
        return placed >= wanted;
    }
}
