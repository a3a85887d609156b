package io.schedlint.whatif;

import io.schedlint.model.result.Verdict;
import io.schedlint.workloads.Fault;
import io.schedlint.workloads.WorkloadName;
import java.util.List;
import java.util.Set;

/**
 * What a change to the nodes does.
 *
 * @param evicted the pods that must find another node; a DaemonSet's, and mirror pods, leave with theirs
 * @param worse only the workloads that get worse, worst first, each in the state that it would be in
 * @param needingDrainedNodes those that are {@code never} only for as long as a drained node is away
 * @param barePods evicted, and with no controller to make them again
 * @param complete false if time ran out, and more workloads may get worse
 */
public record WhatIfResult(
        List<NodeChange> changes,
        int evicted,
        List<Fault> worse,
        Set<WorkloadName> needingDrainedNodes,
        List<BlockingBudget> budgets,
        List<WorkloadName> barePods,
        boolean complete) {

    /** A drain that a budget blocks waits too. */
    public boolean reaches(Verdict threshold) {
        return worse.stream().anyMatch(fault -> fault.verdict().isAtLeast(threshold))
                || (!budgets.isEmpty() && Verdict.WAITS.isAtLeast(threshold))
                || (!complete && Verdict.UNKNOWN.isAtLeast(threshold));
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

    /** The names of those that are drained, or of the others that change. */
    public List<String> nodes(boolean drained) {
        return changes.stream()
                .filter(change -> change.drained() == drained)
                .map(change -> change.node().name())
                .toList();
    }
}
