package io.schedlint.webhook;

import io.schedlint.cluster.ClusterView;
import java.time.Duration;
import java.util.List;

/** Reviews changes to Nodes, which are never denied. It gets a current view, and may be stopped and called again. */
public interface NodeReviewer {
    /** Returns the warnings as plain sentences. The caller wraps and sanitizes them. */
    List<String> review(ReviewRequest request, ClusterView view, Duration budget);
}
