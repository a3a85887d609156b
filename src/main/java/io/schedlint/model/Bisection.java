package io.schedlint.model;

import java.util.OptionalInt;
import java.util.function.IntPredicate;

/** Finds how small a change can be, where each trial is costly. */
public final class Bisection {
    private Bisection() {}

    /** The least number in the range that passes. It has been tested, so it passes even if a higher one does not. */
    public static OptionalInt least(int lowest, int highest, IntPredicate passes) {
        if (passes.test(lowest)) {
            return OptionalInt.of(lowest);
        }
        if (highest <= lowest || !passes.test(highest)) {
            return OptionalInt.empty();
        }
        int failing = lowest;
        int passing = highest;
        while (passing - failing > 1) {
            int middle = failing + (passing - failing) / 2;
            if (passes.test(middle)) {
                passing = middle;
            } else {
                failing = middle;
            }
        }
        return OptionalInt.of(passing);
    }
}
