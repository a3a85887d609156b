package io.schedlint.whatif.grow;

import java.util.function.IntPredicate;

/** Finds the smallest number that is enough, for cases in which each try is costly and the answer is usually small. */
public final class MinimumSearch {
    /** With bin packing, one more node can give a worse result, so the first few numbers are all tried. */
    private static final int ONE_BY_ONE = 4;

    private MinimumSearch() {}

    /** @param most a number that is known to be enough */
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
