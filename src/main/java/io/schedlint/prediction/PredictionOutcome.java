package io.schedlint.prediction;

import java.util.Locale;

/** What became of a prediction. */
public enum PredictionOutcome {
    /** The workload behaved as predicted, or is still stuck after ten minutes. */
    HELD,
    /** The workload, a node, a quota or the free capacity changed in a way that explains it, or the finding is waived. */
    OVERTAKEN,
    CONTRADICTED;

    public String title() {
        return name().toLowerCase(Locale.ROOT);
    }
}
