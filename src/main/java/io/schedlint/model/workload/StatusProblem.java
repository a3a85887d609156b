package io.schedlint.model.workload;

import java.time.Instant;

/**
 * A problem that the cluster itself reports about a stored workload.
 *
 * @param message the controller's own; empty where it left none
 * @param since when the condition began; without a condition, when the workload was created; the epoch if unknown
 */
public record StatusProblem(Sign sign, String message, Instant since) {
    public enum Sign {
        /** A condition says that its pods, or the object that makes them, cannot be created. */
        REFUSED,
        /** A condition says that its rollout is past its deadline. */
        LATE,
        /** Its status counts fewer pods than it should have. */
        SHORT,
        /** No controller has written its status. */
        UNTOUCHED,
        /** Only an Event reports that pods could not be created, and that may no longer be true. */
        PAST
    }

    public boolean isCondition() {
        return sign == Sign.REFUSED || sign == Sign.LATE;
    }
}
