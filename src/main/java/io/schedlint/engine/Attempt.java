package io.schedlint.engine;

import io.schedlint.engine.rollout.Progress;
import io.schedlint.engine.simulation.PodSetPlacement;
import io.schedlint.engine.simulation.QuotaLedger;

/**
 * One simulated run of a workload's controller.
 *
 * @param placement the state in which the run ended
 */
public record Attempt(PodSetPlacement placement, Progress progress) {
    public int missing() {
        return progress.wanted() - progress.placed();
    }

    /** Whether a quota had no room for a pod that the controller tried to create. */
    public boolean isOutOfQuota() {
        return !progress.isComplete()
                && placement.quota().lines().stream().anyMatch(QuotaLedger.Line::isExhausted)
                && progress.pending() == null;
    }
}
