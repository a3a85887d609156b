package io.schedlint.whatif.grow;

import java.util.function.IntPredicate;

/** Finds the least number that is enough, where each try is costly and the answer is mostly small. */
public final class MinimumSearch {
    /** Packing can make one more go worse, so the first few are all tried. */
    private static final int ONE_BY_ONE = 4;

    private MinimumSearch() {}

    /** @param most is known to be enough */
    public static int between(int least, int most, IntPredicate isEnough) {
        int tooFew = least - 1;
        int enough = most;
        while (enough - tooFew > 1) {
            int stride = tooFew - least < ONE_BY_ONE ? 1 : tooFew - least;
            int number = tooFew + Math.min(stride, (enough - tooFew) / 2);
            if (isEnough.test(number)) {
                enough = number;
            } else {
                tooFew = number;
            }
        }
        return enough;
    }
}
