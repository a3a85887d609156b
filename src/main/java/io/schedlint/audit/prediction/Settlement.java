package io.schedlint.audit.prediction;

import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Verdict;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The end of a prediction.
 *
 * @param contradiction null unless that is its fate
 */
public record Settlement(
        Instant time,
        ObjectKey workload,
        Verdict verdict,
        Fate fate,
        @Nullable Contradiction contradiction) {}
