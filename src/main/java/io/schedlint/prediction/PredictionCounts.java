package io.schedlint.prediction;

import io.schedlint.model.result.Verdict;

/** How many predictions of each verdict had each outcome. */
public final class PredictionCounts {
    public static final PredictionCounts NONE =
            new PredictionCounts(new long[Verdict.values().length * PredictionOutcome.values().length]);

    private final long[] counts;

    private PredictionCounts(long[] counts) {
        this.counts = counts;
    }

    public long count(Verdict verdict, PredictionOutcome outcome) {
        return counts[place(verdict, outcome)];
    }

    PredictionCounts plus(ResolvedPrediction resolved) {
        long[] more = counts.clone();
        more[place(resolved.verdict(), resolved.outcome())]++;
        return new PredictionCounts(more);
    }

    private static int place(Verdict verdict, PredictionOutcome outcome) {
        return verdict.ordinal() * PredictionOutcome.values().length + outcome.ordinal();
    }
}
