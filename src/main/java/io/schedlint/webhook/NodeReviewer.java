package io.schedlint.webhook;

import io.schedlint.cluster.ClusterView;
import java.time.Duration;
import java.util.List;

/** Takes the reviews of kind Node, which are never denied. It gets a current view, and may be stopped and called again. */
public interface NodeReviewer {
    /** The warnings to give, as plain sentences: the caller wraps them and makes them safe. */
    List<String> review(ReviewRequest request, ClusterView view, Duration budget);
}
