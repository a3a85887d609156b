package io.schedlint.whatif.roll;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.NodeCopy;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.engine.simulation.NodePicker;
import io.schedlint.filter.FilterChain;
import io.schedlint.model.node.Node;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Workload;
import io.schedlint.whatif.Drainer;
import io.schedlint.whatif.PendingWorkloads;
import io.schedlint.whatif.Regressions;
import io.schedlint.whatif.WhatIf;
import io.schedlint.whatif.WhatIfResult;
import io.schedlint.workloads.Fault;
import io.schedlint.workloads.TopLevelWorkload;
import io.schedlint.workloads.WorkloadName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One run of a node upgrade: each old node is drained, deleted and replaced by a copy. The {@link Drainer} handles the
 * simple steps. Any other step goes to {@link WhatIf}, so that only the full engine decides that an upgrade stops.
 */
final class NodeUpgradeRun {
    /** @param nodes the nodes of the original cluster that its pod would fit on if they were empty */
    private record Waiter(Workload part, Pod pod, NodeSet nodes) {}

    private final ClusterView before;
    private final List<Node> old;
    private final EvictionBudgets budgets;
    private final RecreatedPods recreatedPods;
    private final IntConsumer progress;
    private final List<Waiter> waiters = new ArrayList<>();
    private final Set<WorkloadName> barePods = new TreeSet<>();
    private Drainer drainer;
    private int evicted;
    private @Nullable WhatIfResult atStop;

    /** @param grown the cluster with the surge nodes */
    NodeUpgradeRun(
            ClusterView before,
            ClusterView grown,
            List<Node> old,
            List<Workload> backlog,
            EvictionBudgets budgets,
            RecreatedPods recreatedPods,
            IntConsumer progress) {
        this.before = before;
        this.old = old;
        this.budgets = budgets;
        this.recreatedPods = recreatedPods;
        this.progress = progress;
        drainer = drainerOn(serve(grown, backlog));
    }

    /** Returns where the upgrade stops, or null if it completes. */
    NodeUpgradeResult.@Nullable Stop simulate() {
        for (int step = 1; step <= old.size(); step++) {
            progress.accept(step);
            Node node = old.get(step - 1);
            NodeCopy replacement = NodeCopy.of(before, node, node.name() + "-new");
            WhatIfResult stopping = replace(node, replacement);
            if (stopping != null) {
                atStop = stopping;
                return new NodeUpgradeResult.Stop(
                        step,
                        node.name(),
                        stopping.budgets(),
                        stopping.worse().stream().map(Fault::name).toList());
            }
            offer(node, replacement);
        }
        return null;
    }

    /** Call this only after {@link #simulate}. */
    WhatIfResult consequences(List<TopLevelWorkload> controllers) {
        return atStop == null
                ? new WhatIfResult(
                        List.of(), evicted, lostForGood(controllers), Set.of(), List.of(), List.copyOf(barePods), true)
                : new WhatIfResult(
                        atStop.changes(),
                        evicted,
                        atStop.worse(),
                        atStop.needingDrainedNodes(),
                        atStop.budgets(),
                        List.copyOf(barePods),
                        true);
    }

    /** Returns what stops the upgrade at this node, or null if nothing does. */
    private @Nullable WhatIfResult replace(Node node, NodeCopy replacement) {
        int number = drainer.simulation().view().nodes().number(node.name());
        List<Pod> pods = drainer.evictedFrom(number);
        evicted += pods.size();
        pods.stream().filter(pod -> pod.owner() == null).forEach(pod -> barePods.add(WorkloadName.of(pod.key())));
        if (!budgets.coverAny(pods) && drainer.drain(number)) {
            drainer.simulation().replace(number, replacement);
            if (!NodeCopy.healthy(before, node).equals(node)) {
                drainer = drainerOn(current());
            }
            return null;
        }
        ClusterView view = current();
        WhatIf.Outcome outcome =
                WhatIf.simulateStep(view, node, replacement.node(), new Regressions(before, Deadline.none(), true));
        WhatIfResult consequences = outcome.consequences();
        barePods.addAll(consequences.barePods());
        if (!consequences.worse().isEmpty() || !consequences.budgets().isEmpty()) {
            return consequences;
        }
        // The drain removed the node's DaemonSet and mirror pods, so they are put on the replacement.
        ViewEditor editor = outcome.view().edit().remove(node.key());
        replacement.register(view, editor);
        view.pods().onNode(node.name()).stream()
                .filter(pod -> pod.belongsToItsNode() && pod.isPlaced() && !pod.terminating())
                .forEach(pod -> editor.put(pod.movedTo(replacement.node().name())));
        drainer = drainerOn(editor.build());
        return null;
    }

    /** Pending pods take a new node as soon as it joins, before the next drain can use it. */
    private void offer(Node node, NodeCopy replacement) {
        NodeTable nodes = drainer.simulation().view().nodes();
        int number = Math.max(
                nodes.number(node.name()), nodes.number(replacement.node().name()));
        List<Waiter> served = waiters.stream()
                .filter(waiter -> waiter.nodes().contains(before.nodes().number(node.name()))
                        && drainer.simulation().admitting(waiter.pod()).test(number))
                .toList();
        if (!served.isEmpty()) {
            waiters.removeAll(served);
            drainer =
                    drainerOn(serve(current(), served.stream().map(Waiter::part).toList()));
        }
    }

    private ClusterView serve(ClusterView view, List<Workload> waiting) {
        return PendingWorkloads.simulate(view, waiting, (submission, attempt) -> {
            FilterChain chain = attempt.placement().chain();
            if (attempt.progress().pending() != null && chain.refusal() == null) {
                FilterChain healthy = new FilterChain(before.idle(), chain.pod());
                waiters.add(new Waiter(submission.workload(), chain.pod(), healthy.feasible()));
            }
        });
    }

    /** Finds workloads that have no running pods, such as CronJobs, and that can run only on one of the old nodes. */
    private List<Fault> lostForGood(List<TopLevelWorkload> controllers) {
        List<Workload> resting = controllers.stream()
                .filter(topLevel -> !topLevel.isDaemonSet())
                .flatMap(topLevel -> topLevel.parts().stream())
                .filter(part -> Regressions.running(before, part) == 0)
                .toList();
        if (resting.isEmpty()) {
            return List.of();
        }
        ClusterView after = current();
        Regressions regressions = new Regressions(before, Deadline.none(), true);
        resting.forEach(part -> regressions.compareRestarts(after, part));
        return regressions.worse().stream()
                .filter(fault -> fault.verdict() == Verdict.NEVER)
                .toList();
    }

    private Drainer drainerOn(ClusterView view) {
        return new Drainer(view, NodePicker.Strategy.LEAST_ALLOCATED, recreatedPods::of);
    }

    private ClusterView current() {
        return drainer.simulation().result().build();
    }
}
