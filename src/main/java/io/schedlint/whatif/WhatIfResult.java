package io.schedlint.whatif;

import io.schedlint.model.result.Threshold;
import io.schedlint.model.result.Verdict;
import io.schedlint.workloads.Fault;
import io.schedlint.workloads.WorkloadName;
import java.util.List;
import java.util.Set;

/**
 * The effects of a change to the nodes.
 *
 * @param evicted how many pods must find another node; DaemonSet pods and mirror pods do not count
 * @param worse only the workloads that get worse, worst first, each in the state that it would be in
 * @param needingDrainedNodes the workloads that are {@code never} only until a drained node returns
 * @param barePods the evicted pods that have no controller to recreate them
 * @param complete false if time ran out, in which case more workloads may get worse
 */
public record WhatIfResult(
        List<NodeChange> changes,
        int evicted,
        List<Fault> worse,
        Set<WorkloadName> needingDrainedNodes,
        List<BlockingBudget> budgets,
        List<WorkloadName> barePods,
        boolean complete) {

    /** A drain that a PodDisruptionBudget blocks counts as {@code waits}. */
    public boolean reaches(Threshold threshold) {
        return worse.stream().map(Fault::judgement).anyMatch(threshold::isReachedBy)
                || (!budgets.isEmpty() && threshold.isReachedBy(Verdict.WAITS))
                || (!complete && threshold.isReachedBy(Verdict.UNKNOWN));
    }

    public WhatIfResult within(String namespace) {
        return new WhatIfResult(
                changes,
                evicted,
                worse.stream()
                        .filter(fault -> fault.name().namespace().equals(namespace))
                        .toList(),
                needingDrainedNodes,
                budgets.stream()
                        .filter(budget -> budget.namespace().equals(namespace))
                        .toList(),
                barePods.stream()
                        .filter(pod -> pod.namespace().equals(namespace))
                        .toList(),
                complete);
    }

    public boolean needsDrainedNode() {
        return worse.stream().anyMatch(fault -> needingDrainedNodes.contains(fault.name()));
    }

    /** The names of the drained nodes or, if {@code drained} is false, of the other changed nodes. */
    public List<String> nodes(boolean drained) {
        return changes.stream()
                .filter(change -> change.drained() == drained)
                .map(change -> change.node().name())
                .toList();
    }
}
