package io.schedlint.engine;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.queue.QueueDecision;
import io.schedlint.engine.queue.QueueMembership;
import io.schedlint.engine.queue.QueueObstacle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of a pod set that Kueue holds.
 *
 * @param before the cluster before Kueue reserved any quota for it
 * @param obstacles those of the decision, and the doubts that were added to them
 * @param pods the assessment of its pods once they have their flavors; null if that is not what holds it up
 * @param waitsItsTurn whether it only waits for other workloads to finish, and will then run
 */
public record QueueOutcome(
        ClusterView before,
        QueueMembership membership,
        QueueDecision decision,
        List<QueueObstacle> obstacles,
        @Nullable Assessment pods,
        int wanted,
        int placed,
        boolean waitsItsTurn) {

    /** Whether the assessed pods are the only ones that it can ever have. */
    boolean hasFixedPods() {
        return pods != null
                && decision.possible() != null
                && decision.possible().size() == 1
                && decision.isChargeCertain()
                && membership.isCertain();
    }
}
