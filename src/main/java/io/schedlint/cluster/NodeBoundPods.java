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

    /** @param store only its controllers are needed */
    NodeBoundPods(Supplier<Map<String, List<Pod>>> byNode, ObjectStore store, Supplier<NodeTable> healed) {
        this.byNode = byNode;
        this.healed = healed;
        // An outdated pod may be about to be replaced by a smaller one.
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

    /** The same pods, on a node table in which some nodes were changed or added. */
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

    /** Whether the first pod is a DaemonSet or static pod that the second can neither preempt nor replace. */
    boolean staysBeside(Pod pod, Pod newPod) {
        return isOne(pod)
                && pod.spec().priority().rank() >= leastRank(newPod)
                && !(Objects.equals(pod.owner(), newPod.owner())
                        && pod.namespace().equals(newPod.namespace()))
                && isStaying.test(pod);
    }

    Occupancy against(Pod newPod) {
        if (newPod.belongsToItsNode() && ranks.get().length > 0) {
            return occupancy(pod -> staysBeside(pod, newPod));
        }
        return from(IntStream.of(ranks.get())
                .filter(rank -> rank >= leastRank(newPod))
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

    private static int leastRank(Pod newPod) {
        Priority priority = newPod.spec().priority();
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
