package io.schedlint.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Counts the work done by the current thread, so that the caller can stop it. The basic operations that every long loop
 * uses report their cost here, so a loop obeys a deadline without being passed one. A unit is some tens of nanoseconds,
 * and the same input always costs the same number of units.
 */
public final class Effort {
    /** How many units are spent between two checks of the limits. */
    private static final int STRIDE = 1024;

    private static final ThreadLocal<Effort> CURRENT = ThreadLocal.withInitial(Effort::new);

    private final List<Runnable> limits = new ArrayList<>();
    private long spent;
    private long nextCheck = STRIDE;

    private Effort() {}

    /** Throws whatever a limit throws, so do not call it while shared state is half changed. */
    public static void spend(long units) {
        Effort effort = CURRENT.get();
        effort.spent += units;
        if (effort.spent >= effort.nextCheck) {
            effort.nextCheck = effort.spent + STRIDE;
            effort.limits.forEach(Runnable::run);
        }
    }

    /** The units that this thread has spent since it started. */
    public static long spent() {
        return CURRENT.get().spent;
    }

    /** @param limit runs periodically during the work, as do any outer limits, and stops the work by throwing */
    public static <T> T within(Runnable limit, Supplier<T> work) {
        List<Runnable> limits = CURRENT.get().limits;
        limits.add(limit);
        try {
            return work.get();
        } finally {
            limits.remove(limits.size() - 1);
        }
    }
}
