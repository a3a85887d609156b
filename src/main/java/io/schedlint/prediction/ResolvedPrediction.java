package io.schedlint.prediction;

import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Verdict;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A prediction whose outcome is known.
 *
 * @param contradiction null unless the outcome is {@link PredictionOutcome#CONTRADICTED}
 */
public record ResolvedPrediction(
        Instant time,
        ObjectKey workload,
        Verdict verdict,
        PredictionOutcome outcome,
        @Nullable Misprediction contradiction) {}
