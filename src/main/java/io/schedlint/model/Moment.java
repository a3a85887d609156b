package io.schedlint.model;

import java.time.Instant;

/**
 * The time at which a view shows its cluster. For a snapshot that does not say, its last timestamp is a lower bound.
 *
 * @param isExact false if {@code time} is only that lower bound
 */
public record Moment(Instant time, boolean isExact) {
    public static final Moment UNKNOWN = notBefore(Instant.EPOCH);

    public static Moment at(Instant time) {
        return new Moment(time, true);
    }

    public static Moment notBefore(Instant time) {
        return new Moment(time, false);
    }

    public boolean mayBeBefore(Instant other) {
        return time.isBefore(other);
    }

    public boolean isSurelyBefore(Instant other) {
        return isExact && mayBeBefore(other);
    }

    public Instant orElse(Instant fallback) {
        return isExact ? time : fallback;
    }
}
