package io.schedlint.engine.scaleup;

import io.schedlint.cluster.autoscaling.Machine;
import io.schedlint.cluster.autoscaling.NodeGroupTemplate;
import io.schedlint.cluster.autoscaling.Pool;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.node.KarpenterPool;
import io.schedlint.model.result.AddedNodes;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A node that a simulated autoscaler has added.
 *
 * @param pods how many Pending pods it was added for
 */
public record LaunchedNode(Pool pool, Machine machine, long pods) {
    /** Sums the nodes up by pool. */
    public static List<AddedNodes> byPool(List<LaunchedNode> nodes) {
        Map<String, List<LaunchedNode>> byTitle = nodes.stream()
                .collect(Collectors.groupingBy(node -> node.pool.title(), LinkedHashMap::new, Collectors.toList()));
        return byTitle.values().stream()
                .map(added -> new AddedNodes(
                        added.get(0).pool.name(), added.get(0).pool.title(), added.size(), closestLimit(added)))
                .toList();
    }

    /** What the nodes count against a NodePool's limits. */
    public static Resources capacityOf(List<LaunchedNode> nodes) {
        return nodes.stream()
                .map(node -> node.machine.capacity().max(node.machine.allocatable()))
                .reduce(Resources.NONE, Resources::plus)
                .with(KarpenterPool.NODES, Quantity.of(nodes.size()));
    }

    private static AddedNodes.@Nullable Limit closestLimit(List<LaunchedNode> added) {
        Pool pool = added.get(0).pool;
        if (pool.template() instanceof NodeGroupTemplate group) {
            return new AddedNodes.Limit(
                    KarpenterPool.NODES,
                    Quantity.of(group.state().size() + (long) added.size()),
                    Quantity.of(group.state().maxSize()));
        }
        Resources limits = pool.source() instanceof KarpenterPool nodePool ? nodePool.limits() : Resources.NONE;
        Resources used = pool.provisioned().plus(capacityOf(added));
        return limits.names().stream()
                .filter(resource -> !used.get(resource).isZero())
                .map(resource -> new AddedNodes.Limit(resource, used.get(resource), limits.get(resource)))
                .max(Comparator.comparingDouble(
                        limit -> (double) limit.used().millis() / limit.most().millis()))
                .orElse(null);
    }
}
