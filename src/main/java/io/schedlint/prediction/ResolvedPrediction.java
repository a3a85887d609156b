package io.schedlint.prediction;

import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Verdict;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The end of a prediction.
 *
 * @param contradiction null unless that is its fate
 */
public record ResolvedPrediction(
        Instant time,
        ObjectKey workload,
        Verdict verdict,
        PredictionOutcome outcome,
        @Nullable Misprediction contradiction) {}
