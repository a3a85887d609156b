package io.schedlint.benchmark;

import java.math.BigDecimal;
import java.util.Locale;

/** Prints each figure as it is measured, beside its target and what it was computed from. */
final class BenchmarkTable {
    private boolean missedAny;

    void atMost(String what, double value, double target, String detail, Object... figures) {
        print(what, value, judged(value <= target, "<= " + plain(target)), detail, figures);
    }

    void below(String what, double value, double target, String detail, Object... figures) {
        print(what, value, judged(value < target, "< " + plain(target)), detail, figures);
    }

    void show(String what, double value, String detail) {
        print(what, value, "", detail);
    }

    boolean missedAny() {
        return missedAny;
    }

    private String judged(boolean met, String target) {
        missedAny |= !met;
        return (met ? "ok     " : "MISSED ") + target;
    }

    private static String plain(double target) {
        return BigDecimal.valueOf(target).stripTrailingZeros().toPlainString();
    }

    private static void print(String what, double value, String target, String detail, Object... figures) {
        System.out.printf(
                Locale.ROOT,
                "  %-58s %8.2f  %-14s %s%n",
                what,
                value,
                target,
                String.format(Locale.ROOT, detail, figures));
    }
}
