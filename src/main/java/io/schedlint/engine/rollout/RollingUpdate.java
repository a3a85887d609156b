package io.schedlint.engine.rollout;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.simulation.PodSetPlacement;
import io.schedlint.filter.FilterChain;
import io.schedlint.model.Labels;
import io.schedlint.model.node.Node;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.Strategy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A Deployment's rolling update. With 3 replicas and the default 25%, the surge is 1 and none may be unavailable: one
 * new pod must fit beside all three old ones before any of them goes.
 */
public final class RollingUpdate {
    private static final int MOST_COMPARED = 200;

    private static final int MOST_TRIED = 12;

    private final PodSetPlacement placement;
    private final int wanted;

    public RollingUpdate(PodSetPlacement placement, int wanted) {
        this.placement = placement;
        this.wanted = wanted;
    }

    public Progress run(int kept, List<Pod> outdated) {
        if (Controllers.surelyReplaces(placement, Math.max(0, wanted - kept), outdated)) {
            return Progress.complete(wanted);
        }
        Strategy strategy = placement.admitted().workload().strategy();
        long most = wanted + strategy.maxSurge().roundedUp(wanted);
        long fewestAvailable = wanted - strategy.unavailable(wanted);
        List<Pod> old = new ArrayList<>(outdated);
        Collections.reverse(old);
        old.sort(Comparator.comparing(Pod::isPlaced).thenComparing(Pod::ready).reversed());
        long created = kept;
        long placed = kept;
        long steps = -1;
        while (steps < created + placed - old.size() + outdated.size()) {
            steps = created + placed - old.size() + outdated.size();
            // Unready pods are deleted first, so it is the remaining pods that must meet the minimum availability.
            while (!old.isEmpty() && old.size() + placed > fewestAvailable) {
                placement.release(old.remove(firstToGo(old)));
            }
            created += placement.create(Math.max(0, Math.min(wanted, most - old.size()) - created));
            placed += placement.place(created - placed);
        }
        boolean hadChoices = placed > kept || old.size() < outdated.size();
        return Progress.of(
                wanted, placed, placed < created ? placement.chain().fitError() : null, old.size(), hadChoices);
    }

    /**
     * Ranks pods for deletion as the ReplicaSet controller does: unscheduled, not ready, then those that share a node
     * with the most others. Chance decides among the rest, so we assume the one whose deletion helps least.
     */
    private int firstToGo(List<Pod> old) {
        Comparator<Pod> order = Comparator.comparing(Pod::isPlaced)
                .thenComparing(Pod::ready)
                .thenComparingInt(pod -> -placement.ownPodsOnSameNode(pod));
        if (old.size() <= MOST_TRIED) {
            order = order.thenComparingInt(this::nodesOpenWithout).thenComparing(this::surroundings);
        }
        int first = old.size() - 1;
        // In a large rollout the order matters little, and comparing all pods each time would take quadratic time.
        for (int index = first - 1; index >= Math.max(0, old.size() - MOST_COMPARED); index--) {
            first = order.compare(old.get(index), old.get(first)) < 0 ? index : first;
        }
        return first;
    }

    private int nodesOpenWithout(Pod pod) {
        FilterChain chain = placement.chain();
        int node = chain.view().nodes().number(pod.heldNode());
        if (node < 0) {
            return 0;
        }
        chain.count(pod, node, -1);
        int open = chain.feasible().size();
        chain.count(pod, node, 1);
        return open;
    }

    /** Breaks ties by the properties of the pods' nodes, since a verdict must not depend on names. */
    private String surroundings(Pod pod) {
        ClusterView view = placement.view();
        int number = view.nodes().number(pod.heldNode());
        if (number < 0) {
            return "";
        }
        Node node = view.nodes().node(number);
        Map<String, String> labels = new TreeMap<>(node.labels());
        labels.remove(Labels.HOSTNAME);
        return placement.headroom().usable().contains(number) + " " + labels + node.taints()
                + placement.chain().fit().room(number) + " "
                + view.occupancy().load(number).pods().size();
    }
}
