package io.schedlint.engine.placement;

import java.time.Duration;

/** The time by which an answer is due. Loops whose length the input decides check it. */
public final class Deadline {
    /** Thrown by {@link #check}; it has no stack trace, since it is an answer and not a fault. */
    public static final class OutOfTime extends RuntimeException {
        private static final long serialVersionUID = 1;

        private OutOfTime() {
            super("time ran out", null, false, false);
        }
    }

    private static final Duration LONGEST = Duration.ofDays(365);

    private final long dueNanos;

    private Deadline(long dueNanos) {
        this.dueNanos = dueNanos;
    }

    public static Deadline after(Duration budget) {
        return new Deadline(System.nanoTime() + (budget.compareTo(LONGEST) > 0 ? LONGEST : budget).toNanos());
    }

    public static Deadline none() {
        return after(LONGEST);
    }

    public Deadline orSooner(Duration budget) {
        Deadline other = after(budget);
        return other.dueNanos - dueNanos < 0 ? other : this;
    }

    public void check() {
        if (System.nanoTime() - dueNanos >= 0) {
            throw new OutOfTime();
        }
    }
}
