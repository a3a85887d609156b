package io.schedlint.capacity;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.kube.usage.NodeUse;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.Saturating;
import io.schedlint.model.node.Node;
import io.schedlint.model.node.Taint;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The capacity of one node pool, measured by its pods' requests. Capacity counts as free only on nodes that the pool's
 * ordinary pods can use. An ordinary pod tolerates the taints that the whole pool has, and no others.
 *
 * @param name the platform's name for the pool, else the instance type, else empty
 * @param unavailable how many nodes are cordoned or not ready
 * @param taints the taints that all of its nodes have
 * @param tainted the taints that only some of its nodes have, which keep ordinary pods off those nodes
 * @param resources the usage of each resource, including the number of pods
 * @param largestPods what is free on each node that no other node matches in both cpu and memory, most cpu first
 * @param unmeasured how many pods have no usage metrics; 0 if there are no metrics at all
 */
public record PoolCapacity(
        String name,
        int nodes,
        int unavailable,
        List<Taint> taints,
        List<Tainted> tainted,
        List<Usage> resources,
        List<Gap> largestPods,
        int unmeasured) {
    /** By requests: an empty pool whose nodes are cordoned has nothing free, but is not full. */
    public static final Comparator<PoolCapacity> FULLEST_FIRST = Comparator.comparingInt(PoolCapacity::percentRequested)
            .thenComparingInt(pool -> Usage.fullness(pool.resources()))
            .reversed();

    public record Tainted(Taint taint, int nodes) {}

    public record Gap(String node, Quantity cpu, Quantity memory) {}

    public static List<PoolCapacity> of(ClusterView view, NodeUse use) {
        Map<String, BitSet> pools = new TreeMap<>();
        for (int number = 0; number < view.nodes().size(); number++) {
            pools.computeIfAbsent(view.nodes().node(number).group(), unused -> new BitSet())
                    .set(number);
        }
        return pools.entrySet().stream()
                .map(pool -> of(view, use, pool.getKey(), NodeSet.copyOf(pool.getValue())))
                .toList();
    }

    /** All amounts are zero if the pool does not have the resource. */
    public Usage usage(String resource) {
        return resources.stream()
                .filter(usage -> usage.resource().equals(resource))
                .findFirst()
                .orElse(new Usage(resource, Quantity.ZERO, Quantity.ZERO, Quantity.ZERO, null));
    }

    private int percentRequested() {
        return resources.stream().mapToInt(Usage::percent).max().orElse(0);
    }

    private static PoolCapacity of(ClusterView view, NodeUse use, String name, NodeSet members) {
        NodeSet available =
                members.where(number -> isAvailable(view, view.nodes().node(number)));
        NodeSet open = available;
        List<Taint> taints = new ArrayList<>();
        List<Tainted> tainted = new ArrayList<>();
        for (Map.Entry<Taint, NodeSet> taint : view.nodes().taints().entrySet()) {
            int spared = members.minus(taint.getValue()).size();
            if (spared == members.size() || view.passes(taint.getKey())) {
                continue;
            }
            if (spared == 0) {
                taints.add(taint.getKey());
            } else {
                tainted.add(new Tainted(taint.getKey(), members.size() - spared));
                open = open.minus(taint.getValue());
            }
        }
        NodeSet withSlot = open.minus(view.occupancy().free(Resources.PODS).below(1));
        NodeUse.Sum sum = members.stream()
                .mapToObj(node -> use.on(view.nodes().node(node).name()))
                .reduce(NodeUse.Sum.NONE, NodeUse.Sum::plus);
        int pods = members.stream()
                .map(node -> view.occupancy().load(node).pods().size())
                .sum();
        Map<String, Long> used =
                use.isEmpty() ? Map.of() : Map.of(Resources.CPU, sum.cpu(), Resources.MEMORY, sum.memory());
        return new PoolCapacity(
                name,
                members.size(),
                members.size() - available.size(),
                taints,
                tainted,
                resources(view, members, open, used),
                gaps(view, withSlot),
                use.isEmpty() ? 0 : pods - sum.pods());
    }

    private static List<Usage> resources(ClusterView view, NodeSet members, NodeSet open, Map<String, Long> used) {
        Set<String> names = new LinkedHashSet<>(List.of(Resources.CPU, Resources.MEMORY, Resources.PODS));
        names.addAll(view.nodes().resources());
        List<Usage> resources = new ArrayList<>();
        for (String resource : names) {
            long total = 0;
            long taken = 0;
            long free = 0;
            for (int node = members.first(); node >= 0; node = members.next(node + 1)) {
                total = Saturating.add(total, view.nodes().allocatable(resource).get(node));
                taken = Saturating.add(taken, view.occupancy().load(node).requested(resource));
                free = Saturating.add(
                        free,
                        open.contains(node)
                                ? Math.max(0, view.occupancy().free(resource).get(node))
                                : 0);
            }
            if (total > 0) {
                resources.add(new Usage(
                        resource,
                        Usage.quantity(resource, total),
                        Usage.quantity(resource, taken),
                        Usage.quantity(resource, free),
                        used.containsKey(resource) ? Usage.quantity(resource, used.get(resource)) : null));
            }
        }
        return resources;
    }

    private static List<Gap> gaps(ClusterView view, NodeSet nodes) {
        List<Gap> mostCpuFirst = nodes.stream()
                .mapToObj(node -> new Gap(
                        view.nodes().node(node).name(),
                        free(view, Resources.CPU, node),
                        free(view, Resources.MEMORY, node)))
                .sorted(Comparator.comparing(Gap::cpu)
                        .thenComparing(Gap::memory)
                        .reversed())
                .toList();
        List<Gap> largest = new ArrayList<>();
        for (Gap gap : mostCpuFirst) {
            if (largest.isEmpty()
                    || gap.memory().exceeds(largest.get(largest.size() - 1).memory())) {
                largest.add(gap);
            }
        }
        return largest;
    }

    private static Quantity free(ClusterView view, String resource, int node) {
        return Usage.quantity(resource, view.occupancy().free(resource).get(node));
    }

    static boolean isAvailable(ClusterView view, Node node) {
        return !node.cordoned() && node.taints().stream().noneMatch(taint -> taint.blocks() && view.passes(taint));
    }
}
