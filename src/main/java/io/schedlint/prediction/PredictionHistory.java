package io.schedlint.prediction;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * One replica's record of its predictions.
 *
 * @param open how many predictions are still being tracked
 * @param unfollowed how many were not tracked, because too many were open
 * @param namespaces the counts for the namespaces in which predictions were resolved most recently
 * @param contradictions the latest mispredictions, newest first
 */
public record PredictionHistory(
        Instant since,
        int open,
        long unfollowed,
        PredictionCounts score,
        Map<String, PredictionCounts> namespaces,
        List<ResolvedPrediction> contradictions) {}
