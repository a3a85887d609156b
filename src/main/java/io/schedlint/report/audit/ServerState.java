package io.schedlint.report.audit;

import io.schedlint.audit.EnforcementPreview;
import io.schedlint.prediction.PredictionHistory;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a running server adds to its audit report.
 *
 * @param replica the pod's name; empty outside a pod
 * @param lost why the server does not see the cluster now; empty if it does
 * @param viewAge the time since it last heard from the API server about every kind
 * @param admissions newest first
 * @param record null when serving a snapshot
 * @param emptyNamespaces the namespaces of the record in which the audit found no workload
 */
public record ServerState(
        Instant now,
        String replica,
        String lost,
        Duration viewAge,
        List<RecentAdmission> admissions,
        @Nullable PredictionHistory record,
        List<EnforcementPreview> emptyNamespaces) {
    /** The server shares a small heap with the reviews, and a cluster may have 150,000 faults. */
    public static final int MOST_FAULTS = 2000;
}
