package io.schedlint.prediction;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * One replica's record of its predictions.
 *
 * @param open those that are still followed
 * @param unfollowed those that came while too many were open
 * @param namespaces the score of those that were settled last
 * @param contradictions the latest, newest first
 */
public record PredictionHistory(
        Instant since,
        int open,
        long unfollowed,
        PredictionCounts score,
        Map<String, PredictionCounts> namespaces,
        List<ResolvedPrediction> contradictions) {}
