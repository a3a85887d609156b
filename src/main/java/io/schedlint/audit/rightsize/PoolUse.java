package io.schedlint.audit.rightsize;

import io.schedlint.audit.whatif.grow.PoolShape;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeLoad;
import io.schedlint.kube.usage.PodUse;
import io.schedlint.model.Resources;
import io.schedlint.model.Saturating;
import io.schedlint.model.node.Node;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * The cpu and memory of one pool.
 *
 * @param name as in the audit's capacity
 * @param used by the pods that were measured
 * @param unmeasured how many of its pods were not
 */
public record PoolUse(
        String name, int nodes, Resources allocatable, Resources requested, Resources used, int unmeasured) {
    /** In the order of their names; empty if the view holds no use. {@link MetricsApi#addTo} gives a live one its own. */
    public static List<PoolUse> of(ClusterView view) {
        if (view.count(PodUse.KIND) == 0) {
            return List.of();
        }
        Map<String, PoolUse> pools = new TreeMap<>();
        for (int number = 0; number < view.nodes().size(); number++) {
            PoolUse node = of(view, number);
            pools.merge(node.name(), node, PoolUse::plus);
        }
        return List.copyOf(pools.values());
    }

    private static PoolUse of(ClusterView view, int number) {
        Node node = view.nodes().node(number);
        NodeLoad load = view.occupancy().load(number);
        List<PodUse> uses = load.pods().stream()
                .map(pod -> PodUse.of(view, pod))
                .filter(Objects::nonNull)
                .toList();
        return new PoolUse(
                PoolShape.poolOf(node),
                1,
                Sizer.amounts(
                        node.allocatable().count(Resources.CPU),
                        node.allocatable().count(Resources.MEMORY)),
                Sizer.amounts(load.requested(Resources.CPU), load.requested(Resources.MEMORY)),
                Sizer.amounts(
                        uses.stream().mapToLong(PodUse::cpu).reduce(0, Saturating::add),
                        uses.stream().mapToLong(PodUse::memory).reduce(0, Saturating::add)),
                load.pods().size() - uses.size());
    }

    private PoolUse plus(PoolUse other) {
        return new PoolUse(
                name,
                nodes + other.nodes,
                allocatable.plus(other.allocatable),
                requested.plus(other.requested),
                used.plus(other.used),
                unmeasured + other.unmeasured);
    }
}
