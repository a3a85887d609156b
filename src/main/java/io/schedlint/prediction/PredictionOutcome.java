package io.schedlint.prediction;

import java.util.Locale;

/** What became of a prediction. */
public enum PredictionOutcome {
    /** It went as predicted, or is still stuck after ten minutes. */
    HELD,
    /** The workload, a node, a quota or the room changed in a way that explains the difference. */
    OVERTAKEN,
    CONTRADICTED;

    public String title() {
        return name().toLowerCase(Locale.ROOT);
    }
}
