package io.schedlint.engine.simulation;

import io.schedlint.model.Effort;
import java.time.Duration;
import java.util.function.Supplier;

/** The time by which an answer is due. The engine checks it between its steps, and {@link #bound} within them. */
public final class Deadline {
    /** Thrown by {@link #check}. It has no stack trace, since running out of time is a result and not a bug. */
    public static final class OutOfTime extends RuntimeException {
        private static final long serialVersionUID = 1;

        /** @param limit ends the sentence "no verdict was reached within ..." */
        public OutOfTime(String limit) {
            super(limit, null, false, false);
        }
    }

    private static final Duration LONGEST = Duration.ofDays(365);

    private static final int STEP = 16;

    private final Duration budget;
    private final long dueNanos;

    private Deadline(Duration budget) {
        this.budget = budget;
        dueNanos = System.nanoTime() + budget.toNanos();
    }

    /** A negative budget counts as zero. */
    public static Deadline after(Duration budget) {
        return new Deadline(budget.isNegative() ? Duration.ZERO : budget.compareTo(LONGEST) > 0 ? LONGEST : budget);
    }

    public static Deadline none() {
        return after(LONGEST);
    }

    /** Allows at most 1/{@code parts} of the budget, and keeps a tenth of the remaining time for answering. */
    public Deadline forOptionalWork(int parts) {
        long left = dueNanos - System.nanoTime();
        return after(Duration.ofNanos(Math.min(left - left / 10, budget.toNanos() / parts)));
    }

    /** Does the work, and stops it wherever it is when the time is up. */
    public <T> T bound(Supplier<T> work) {
        return Effort.within(this::checkClock, work);
    }

    public void check() {
        Effort.spend(STEP);
        checkClock();
    }

    private void checkClock() {
        if (System.nanoTime() - dueNanos >= 0) {
            throw new OutOfTime(budget.toMillis() + " ms");
        }
    }
}
