package io.schedlint.report.audit;

import io.schedlint.prediction.PredictionHistory;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What only a server can tell beside its audit.
 *
 * @param replica empty outside a pod
 * @param lost why it does not see the cluster now; empty if it does
 * @param viewAge since it last heard about every kind
 * @param admissions newest first
 * @param record null on a snapshot
 */
public record ServerState(
        Instant now,
        String replica,
        String lost,
        Duration viewAge,
        List<RecentAdmission> admissions,
        @Nullable PredictionHistory record) {
    /** The server shares a small heap with the reviews, and a cluster may have 150,000 faults. */
    public static final int MOST_FAULTS = 2000;
}
