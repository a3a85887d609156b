package io.schedlint.cluster;

import io.schedlint.cluster.nodes.NodeLoad;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.cluster.nodes.Occupancy;
import io.schedlint.model.Lazy;
import io.schedlint.model.node.Node;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.Priority;
import io.schedlint.model.workload.Workload;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The pods of DaemonSets and the static pods, which stay on their nodes when the cluster is idle. */
final class NodeBoundPods {
    private static final int MOST_REMEMBERED = 8;

    private final Predicate<Pod> isStaying;
    private final Lazy<int[]> ranks;
    private final IntFunction<Occupancy> fromRank;
    private final Supplier<Map<String, List<Pod>>> byNode;
    private final Supplier<NodeTable> healed;
    private final Map<Integer, Occupancy> byLeastRank = new ConcurrentHashMap<>();

    /** @param store of which only the controllers are needed */
    NodeBoundPods(Supplier<Map<String, List<Pod>>> byNode, ObjectStore store, Supplier<NodeTable> healed) {
        this.byNode = byNode;
        this.healed = healed;
        // An outdated pod may be about to make way for a smaller one.
        isStaying = pod -> {
            Workload set = pod.owner() == null ? null : store.controller(pod.namespace(), pod.owner());
            return set == null
                    || (!set.deleting()
                            && set.podSets().get(0).template().revision().made(pod));
        };
        ranks = new Lazy<>(() -> byNode.get().values().stream()
                .flatMap(List::stream)
                .mapToInt(pod -> pod.spec().priority().rank())
                .distinct()
                .sorted()
                .toArray());
        fromRank = least -> occupancy(pod -> pod.spec().priority().rank() >= least);
    }

    /** On an overlay of the nodes. */
    NodeBoundPods(NodeBoundPods base, Supplier<NodeTable> healed, List<Node> changed) {
        this.healed = healed;
        byNode = base.byNode;
        isStaying = base.isStaying;
        ranks = base.ranks;
        fromRank = least -> base.from(least)
                .on(
                        healed.get(),
                        changed.stream()
                                .map(node -> healed.get().node(healed.get().number(node.name())))
                                .toList());
    }

    static boolean isOne(Pod pod) {
        return pod.belongsToItsNode() && pod.isPlaced() && !pod.terminating() && !pod.foreseen();
    }

    /** Whether a pod is one, and the other can neither preempt nor replace it. */
    boolean staysBeside(Pod pod, Pod unexpectedNode) {
        return isOne(pod)
                && pod.spec().priority().rank() >= leastRank(unexpectedNode)
                && !(Objects.equals(pod.owner(), unexpectedNode.owner())
                        && pod.namespace().equals(unexpectedNode.namespace()))
                && isStaying.test(pod);
    }

    Occupancy against(Pod unexpectedNode) {
        if (unexpectedNode.belongsToItsNode() && ranks.get().length > 0) {
            return occupancy(pod -> staysBeside(pod, unexpectedNode));
        }
        return from(IntStream.of(ranks.get())
                .filter(rank -> rank >= leastRank(unexpectedNode))
                .findFirst()
                .orElse(Integer.MAX_VALUE));
    }

    void warm() {
        from(IntStream.of(ranks.get()).filter(rank -> rank >= 0).findFirst().orElse(Integer.MAX_VALUE));
    }

    private Occupancy from(int leastRank) {
        Occupancy known = byLeastRank.get(leastRank);
        if (known == null) {
            known = fromRank.apply(leastRank);
            if (byLeastRank.size() < MOST_REMEMBERED) {
                byLeastRank.put(leastRank, known);
            }
        }
        return known;
    }

    private static int leastRank(Pod unexpectedNode) {
        Priority priority = unexpectedNode.spec().priority();
        return priority.mayPreempt() ? priority.rank() : Integer.MIN_VALUE;
    }

    private Occupancy occupancy(Predicate<Pod> counts) {
        Map<String, NodeLoad> loads = new HashMap<>();
        byNode.get()
                .forEach((node, pods) -> loads.put(
                        node,
                        NodeLoad.of(
                                pods.stream().filter(counts).filter(isStaying).toList())));
        return Occupancy.empty(healed.get()).with(loads);
    }
}
