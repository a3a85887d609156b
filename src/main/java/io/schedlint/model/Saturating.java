package io.schedlint.model;

/** Arithmetic on non-negative amounts that stops at {@link Long#MAX_VALUE}, so that no sum wraps round to a small one. */
public final class Saturating {
    private Saturating() {}

    public static long add(long left, long right) {
        long sum = left + right;
        return sum < 0 ? Long.MAX_VALUE : sum;
    }

    public static long multiply(long left, long right) {
        return Math.multiplyHigh(left, right) != 0 || left * right < 0 ? Long.MAX_VALUE : left * right;
    }
}
