package io.schedlint.audit.prediction;

import io.schedlint.model.result.Verdict;

/** How many predictions of each verdict met each fate. */
public final class Score {
    public static final Score NONE = new Score(new long[Verdict.values().length * Fate.values().length]);

    private final long[] counts;

    private Score(long[] counts) {
        this.counts = counts;
    }

    public long count(Verdict verdict, Fate fate) {
        return counts[place(verdict, fate)];
    }

    Score plus(Settlement settlement) {
        long[] more = counts.clone();
        more[place(settlement.verdict(), settlement.fate())]++;
        return new Score(more);
    }

    private static int place(Verdict verdict, Fate fate) {
        return verdict.ordinal() * Fate.values().length + fate.ordinal();
    }
}
