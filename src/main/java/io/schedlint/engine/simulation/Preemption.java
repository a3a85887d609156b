package io.schedlint.engine.simulation;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.filter.FilterChain;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a node that passes every filter once lower-priority pods are preempted, and the fewest victims needed. */
final class Preemption {
    /** Like the scheduler, preemption takes the best of the first few candidate nodes. */
    private static final int ENOUGH_CANDIDATES = 10;

    private static final Comparator<Pod> BY_PRIORITY =
            Comparator.comparingInt(pod -> pod.spec().priority().rank());
    private static final Comparator<Eviction> GENTLEST_FIRST = Comparator.comparing(
                    (Eviction eviction) -> eviction.victims().get(0), BY_PRIORITY)
            .thenComparingInt(eviction -> eviction.victims().size());

    /** @param victims highest priority first */
    record Eviction(int node, List<Pod> victims) {}

    private final FilterChain chain;
    private final Simulation simulation;
    private final Deadline deadline;
    private final int rank;

    Preemption(FilterChain chain, Simulation simulation, Deadline deadline) {
        this.chain = chain;
        this.simulation = simulation;
        this.deadline = deadline;
        rank = chain.pod().spec().priority().rank();
    }

    static boolean isPossible(ClusterView view, Pod pod) {
        PodSpec spec = pod.spec();
        return spec.priority().mayPreempt()
                && spec.nodeRules().nodeName().isEmpty()
                && spec.priority().rank() > view.occupancy().lowestPriority();
    }

    @Nullable
    Eviction find(NodeSet among) {
        if (!isPossible(chain.view(), chain.pod())) {
            return null;
        }
        NodeSet nodes = among.within(chain.eligible()).minus(chain.fit().tooSmall());
        List<Eviction> candidates = new ArrayList<>();
        for (int node = nodes.first();
                node >= 0 && candidates.size() < ENOUGH_CANDIDATES;
                node = nodes.next(node + 1)) {
            if (chain.view().occupancy().load(node).lowestPriority() < rank) {
                deadline.check();
                List<Pod> victims = victims(node);
                if (!victims.isEmpty()) {
                    candidates.add(new Eviction(node, victims));
                }
            }
        }
        return candidates.stream().min(GENTLEST_FIRST).orElse(null);
    }

    /** The pods to preempt on a node; empty if preemption does not help. The filters' state is restored. */
    private List<Pod> victims(int node) {
        List<Pod> lower = simulation.podsOn(node).stream()
                .map(PodAssignments.Assignment::pod)
                .filter(pod -> pod.spec().priority().rank() < rank)
                .sorted(BY_PRIORITY.reversed())
                .toList();
        lower.forEach(pod -> chain.count(pod, node, -1));
        boolean helps = chain.admits(node);
        List<Pod> victims = new ArrayList<>();
        for (Pod pod : lower) {
            chain.count(pod, node, 1);
            if (helps && !chain.admits(node)) {
                chain.count(pod, node, -1);
                victims.add(pod);
            }
        }
        victims.forEach(pod -> chain.count(pod, node, 1));
        return victims;
    }
}
