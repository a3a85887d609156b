package io.schedlint.model.result;

import io.schedlint.model.Quantity;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that an autoscaler will add to one pool for a workload.
 *
 * @param title how a sentence names the pool
 * @param limit the limit that the pool then comes closest to; null if it has none
 */
public record AddedNodes(
        String pool, String title, int nodes, @Nullable Limit limit) {
    /** @param resource {@code nodes} for the size of a node group */
    public record Limit(String resource, Quantity used, Quantity most) {}
}
