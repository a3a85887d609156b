package io.schedlint.prediction;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.node.Node;
import java.time.Instant;
import java.util.List;
import java.util.Objects;

/**
 * Records enough to detect new nodes and changed pools later, since the view itself is too large to keep.
 *
 * @param newest when the newest node was created, by the API server's clock and not by ours
 */
record NodeBaseline(Instant newest, int pools) {
    static final NodeBaseline NONE = new NodeBaseline(Instant.MAX, 0);

    static NodeBaseline of(ClusterView view) {
        return new NodeBaseline(view.nodes().newest(), pools(view));
    }

    /** A hash of the pools' size limits. */
    static int pools(ClusterView view) {
        return view.pools().stream()
                .map(pool -> List.of(pool.title(), pool.maxNewNodes(), pool.limits()))
                .toList()
                .hashCode();
    }

    List<Node> newNodes(ClusterView later) {
        return later.nodes().list().stream()
                .filter(node -> Objects.requireNonNullElse(node.created(), Instant.EPOCH)
                        .isAfter(newest))
                .toList();
    }
}
