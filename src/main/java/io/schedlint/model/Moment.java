package io.schedlint.model;

import java.time.Instant;

/**
 * When a view shows its cluster. A file that does not say was still saved no earlier than the last timestamp in it.
 *
 * @param isExact false where {@code time} is only that bound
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
