package io.schedlint.whatif.grow;

import io.schedlint.model.node.Node;
import io.schedlint.model.result.Verdict;
import io.schedlint.whatif.WhatIfResult;
import io.schedlint.workloads.Fault;
import io.schedlint.workloads.WorkloadName;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What new nodes do, with the changes that follow them.
 *
 * @param unblocked the workloads that lack pods now, and would get them all
 * @param stillWaiting those that would not; empty where there are other changes, which are then the question
 * @param obstacles for a workload that is worse or still waits, why the new nodes turn its pod down
 */
public record ScaleUpResult(
        List<Addition> additions,
        WhatIfResult consequences,
        List<WorkloadName> unblocked,
        List<Fault> stillWaiting,
        Map<WorkloadName, List<String>> obstacles) {

    /**
     * @param isFewest the number was searched for
     * @param spare how many the pool's declared limit allows
     */
    public record Addition(String pool, List<Node> nodes, boolean isFewest, int spare) {}

    public boolean isSearched() {
        return additions.stream().anyMatch(Addition::isFewest);
    }

    /** What no number of nodes would cure; empty unless a number was searched for. */
    public List<Fault> incurable() {
        return isSearched()
                ? Stream.concat(consequences.worse().stream(), stillWaiting.stream())
                        .toList()
                : List.of();
    }

    /** Empty where a node is not what the workload lacks. */
    public List<String> obstaclesOf(Fault fault) {
        return obstacles.getOrDefault(fault.name(), List.of());
    }

    /** What waited before is no worse, and counts only against a search that was to end its wait. */
    public boolean reaches(Verdict threshold) {
        return consequences.reaches(threshold) || (!incurable().isEmpty() && Verdict.WAITS.isAtLeast(threshold));
    }

    public ScaleUpResult within(String namespace) {
        return new ScaleUpResult(
                additions,
                consequences.within(namespace),
                unblocked.stream()
                        .filter(name -> name.namespace().equals(namespace))
                        .toList(),
                stillWaiting.stream()
                        .filter(fault -> fault.name().namespace().equals(namespace))
                        .toList(),
                obstacles);
    }
}
