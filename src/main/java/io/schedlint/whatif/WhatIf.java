package io.schedlint.whatif;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.engine.NodeRemoval;
import io.schedlint.engine.kinds.Owners;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.model.node.Node;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.PodSetKey;
import io.schedlint.model.workload.Workload;
import io.schedlint.workloads.Fault;
import io.schedlint.workloads.TopLevelWorkload;
import io.schedlint.workloads.TopLevelWorkloads;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Simulates a change to the nodes on a copy of the view. Pods are evicted, and their controllers recreate them. */
public final class WhatIf {
    /** @param view the cluster after every controller has replaced the pods that it can */
    public record Outcome(WhatIfResult consequences, ClusterView view) {}

    private final ClusterView start;
    private final List<NodeChange> changes;
    private final Regressions regressions;
    private final TopLevelWorkloads workloads;
    private final ControllerQueue controllers;
    private final List<Pod> drained = new ArrayList<>();
    private final Map<PodSetKey, Workload> staying = new LinkedHashMap<>();
    private int evicted;

    private WhatIf(ClusterView start, List<NodeChange> changes, List<Node> replacements, Regressions regressions) {
        this.start = start;
        this.changes = changes;
        this.regressions = regressions;
        workloads = new TopLevelWorkloads(start);
        controllers = new ControllerQueue(start, regressions.deadline());
        if (changes.stream().anyMatch(NodeChange::drained)) {
            regressions.without(new NodeRemoval(() -> withoutDrainedNodes(replacements), regressions.deadline()));
        }
    }

    private ClusterView withoutDrainedNodes(List<Node> replacements) {
        ViewEditor editor = start.edit();
        for (NodeChange change : changes) {
            if (change.drained()) {
                editor.remove(change.node().key());
            } else {
                editor.put(change.node());
            }
        }
        replacements.forEach(editor::put);
        return editor.build();
    }

    /** The findings may name the pods of any namespace. */
    public static WhatIfResult simulate(ClusterView view, List<NodeChange> changes, Deadline deadline) {
        return simulate(view, changes, new Regressions(view, deadline, true)).consequences();
    }

    /** Simulates the change on a view that may differ from the one that {@code regressions} compares against. */
    public static Outcome simulate(ClusterView view, List<NodeChange> changes, Regressions regressions) {
        return new WhatIf(view, changes, List.of(), regressions).simulate(!changes.isEmpty());
    }

    /** Drains a node that is about to be replaced. A pod that would fit on the replacement gets {@code waits}. */
    public static Outcome simulateStep(ClusterView view, Node old, Node replacement, Regressions regressions) {
        return new WhatIf(view, List.of(NodeChange.none(old).drain()), List.of(replacement), regressions)
                .simulate(false);
    }

    private Outcome simulate(boolean looksAtRestarts) {
        boolean complete = true;
        ClusterView view = start;
        try {
            ClusterView changed = change();
            view = controllers.run(changed, regressions::recordPlacement);
            if (looksAtRestarts) {
                findWhatCannotComeBack(changed);
            }
        } catch (Deadline.OutOfTime late) {
            complete = false;
        }
        return new Outcome(
                new WhatIfResult(
                        changes,
                        evicted,
                        complete ? Fault.sharingPools(view, regressions.worse()) : regressions.worse(),
                        regressions.needingDrainedNodes(),
                        BlockingBudget.find(start, drained, regressions.stranded()),
                        controllers.barePods().stream().sorted().toList(),
                        complete),
                view);
    }

    private ClusterView change() {
        ViewEditor editor = start.edit();
        for (NodeChange change : changes) {
            editor.put(change.node());
            for (Pod pod : start.pods().onNode(change.node().name())) {
                if (!change.evicts(pod)) {
                    if (pod.isEvictedByDrain() && pod.owner() != null) {
                        Workload controller = Owners.controllerOf(start, pod);
                        staying.put(PodSetKey.of(controller), controller);
                    }
                } else if (pod.isEvictedByDrain()) {
                    evicted++;
                    controllers.evict(pod, editor);
                    if (change.drained()) {
                        drained.add(pod);
                    }
                } else if (pod.isPlaced()) {
                    editor.remove(pod.key());
                } else {
                    editor.put(pod.unbound(pod.terminating()));
                }
            }
        }
        return editor.build();
    }

    /** A new taint or a removed label may show only at the next restart. The same is true of a drain for a CronJob. */
    private void findWhatCannotComeBack(ClusterView changed) {
        boolean onlyDrains = changes.stream().allMatch(NodeChange::drained);
        // Workloads on the changed nodes are checked first, in case time runs out.
        staying.values().forEach(controller -> regressions.compareRestarts(changed, controller));
        for (TopLevelWorkload topLevel : workloads.controllers()) {
            for (Workload part : topLevel.parts()) {
                if (!topLevel.isDaemonSet()
                        && !staying.containsKey(PodSetKey.of(part))
                        && (!onlyDrains || Regressions.running(start, part) == 0)) {
                    regressions.compareRestarts(changed, part);
                }
            }
        }
    }
}
