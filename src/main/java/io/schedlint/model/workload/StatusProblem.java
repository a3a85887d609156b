package io.schedlint.model.workload;

import java.time.Instant;

/**
 * What the cluster itself holds against a stored workload.
 *
 * @param message the controller's own; empty where it left none
 * @param since when the condition began; for the signs without one, when the workload was created. The epoch if not known.
 */
public record StatusProblem(Sign sign, String message, Instant since) {
    public enum Sign {
        /** A condition says that its pods, or the object that makes them, cannot be created. */
        REFUSED,
        /** A condition says that its rollout is past its deadline. */
        LATE,
        /** Its status counts fewer pods than are due. */
        SHORT,
        /** No controller has written its status. */
        UNTOUCHED,
        /** Only an Event tells of a refusal, which may be over. */
        PAST
    }

    public boolean isCondition() {
        return sign == Sign.REFUSED || sign == Sign.LATE;
    }
}
