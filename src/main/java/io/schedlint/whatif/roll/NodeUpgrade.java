package io.schedlint.whatif.roll;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.NodeCopy;
import io.schedlint.model.Resources;
import io.schedlint.model.node.Node;
import io.schedlint.model.workload.Workload;
import io.schedlint.whatif.PendingWorkloads;
import io.schedlint.whatif.WhatIfResult;
import io.schedlint.whatif.grow.JoiningNodes;
import io.schedlint.whatif.grow.MinimumSearch;
import io.schedlint.whatif.grow.PoolShape;
import io.schedlint.workloads.TopLevelWorkload;
import io.schedlint.workloads.TopLevelWorkloads;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** Simulates a node upgrade with different numbers of surge nodes, to find the fewest with which it completes. */
public final class NodeUpgrade {
    private final ClusterView before;
    private final List<Node> old;
    private final List<NodeCopy> added;
    private final Consumer<String> progress;
    private final List<TopLevelWorkload> controllers;
    private final EvictionBudgets budgets;
    private final RecreatedPods recreatedPods;
    private final List<Workload> pending;

    private NodeUpgrade(ClusterView before, List<Node> old, List<NodeCopy> added, Consumer<String> progress) {
        this.before = before;
        this.old = old;
        this.added = added;
        this.progress = progress;
        budgets = new EvictionBudgets(before);
        recreatedPods = new RecreatedPods(before);
        controllers = new TopLevelWorkloads(before).controllers();
        pending = PendingWorkloads.of(before, controllers);
    }

    /**
     * @param old the nodes to replace, in order
     * @param added nodes that join first, in addition to the surge nodes
     */
    public static NodeUpgradeResult simulate(
            ClusterView view, List<Node> old, int surge, List<NodeCopy> added, Consumer<String> progress) {
        return new NodeUpgrade(view, old, added, progress).simulate(surge);
    }

    private NodeUpgradeResult simulate(int surge) {
        NodeUpgradeRun steps = steps(surge);
        NodeUpgradeResult.Stop stop = steps.simulate();
        WhatIfResult consequences = steps.consequences(controllers);
        int most = Math.max(surge, old.size());
        NodeUpgradeResult.Stop atMost =
                stop == null || surge == most ? stop : steps(most).simulate();
        Integer least = atMost != null
                ? null
                : MinimumSearch.between(
                        stop == null ? 0 : surge + 1,
                        stop == null ? surge : most,
                        count -> steps(count).simulate() == null);
        return new NodeUpgradeResult(old.stream().map(Node::name).toList(), surge, consequences, stop, least, atMost);
    }

    private NodeUpgradeRun steps(int surge) {
        List<NodeCopy> joining = new ArrayList<>(added);
        List<Node> models = surgeOrder();
        for (int index = 0; index < surge; index++) {
            joining.add(NodeCopy.of(before, models.get(index % models.size()), "surge-" + (index + 1)));
        }
        return new NodeUpgradeRun(
                before,
                JoiningNodes.join(before, controllers, joining),
                old,
                pending,
                budgets,
                recreatedPods,
                step -> progress.accept(String.format(
                        Locale.ROOT,
                        "Simulating the upgrade with a surge of %,d: node %,d of %,d",
                        surge,
                        step,
                        old.size())));
    }

    /** Orders the nodes to copy for the surge: the largest of each pool and zone, then the second largest, etc. */
    private List<Node> surgeOrder() {
        Map<List<String>, Integer> seen = new HashMap<>();
        Map<String, Integer> rounds = new HashMap<>();
        old.stream()
                .sorted(Comparator.comparing(node -> -node.allocatable().count(Resources.CPU)))
                .forEach(node -> rounds.put(
                        node.name(), seen.merge(List.of(node.group(), PoolShape.zoneOf(node)), 1, Integer::sum)));
        return old.stream()
                .sorted(Comparator.comparing(node -> rounds.getOrDefault(node.name(), 0)))
                .toList();
    }
}
