package io.schedlint.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Counts the work of the current thread, so that whoever asked for it can stop it. Each primitive that a long loop must
 * go through reports its cost here, so a loop answers to its deadline without having been handed one. A unit is some tens
 * of nanoseconds, and the same input always costs the same number.
 */
public final class Effort {
    /** How many units pass between two looks at the limits. */
    private static final int STRIDE = 1024;

    private static final ThreadLocal<Effort> CURRENT = ThreadLocal.withInitial(Effort::new);

    private final List<Runnable> limits = new ArrayList<>();
    private long spent;
    private long nextLook = STRIDE;

    private Effort() {}

    /** Throws whatever a limit does, so nothing shared may be half changed when it is called. */
    public static void spend(long units) {
        Effort effort = CURRENT.get();
        effort.spent += units;
        if (effort.spent >= effort.nextLook) {
            effort.nextLook = effort.spent + STRIDE;
            effort.limits.forEach(Runnable::run);
        }
    }

    /** By this thread, ever. */
    public static long spent() {
        return CURRENT.get().spent;
    }

    /** @param limit is run every so often meanwhile, beside those already in force, and stops the work by throwing */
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
