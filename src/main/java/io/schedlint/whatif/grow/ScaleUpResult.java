package io.schedlint.whatif.grow;

import io.schedlint.model.node.Node;
import io.schedlint.model.result.Threshold;
import io.schedlint.model.result.Verdict;
import io.schedlint.whatif.WhatIfResult;
import io.schedlint.workloads.Fault;
import io.schedlint.workloads.WorkloadName;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The effects of adding nodes, and of the node changes that follow.
 *
 * @param unblocked the workloads that lack pods now, and would get them all
 * @param stillWaiting the workloads that would still lack pods; empty if the what-if has other changes too
 * @param obstacles for each workload that gets worse or still waits, why the new nodes reject its pod
 */
public record ScaleUpResult(
        List<Addition> additions,
        WhatIfResult consequences,
        List<WorkloadName> unblocked,
        List<Fault> stillWaiting,
        Map<WorkloadName, List<String>> obstacles) {

    /**
     * @param isFewest whether the number of nodes was found by a search
     * @param spare how many new nodes the pool's declared limit allows
     */
    public record Addition(String pool, List<Node> nodes, boolean isFewest, int spare) {}

    public boolean isSearched() {
        return additions.stream().anyMatch(Addition::isFewest);
    }

    /** The faults that no number of new nodes would fix; empty unless the number was found by a search. */
    public List<Fault> incurable() {
        return isSearched()
                ? Stream.concat(consequences.worse().stream(), stillWaiting.stream())
                        .toList()
                : List.of();
    }

    /** Returns an empty list if the workload does not lack a node. */
    public List<String> obstaclesOf(Fault fault) {
        return obstacles.getOrDefault(fault.name(), List.of());
    }

    /** A workload that was already waiting counts only if the number of nodes was searched for, to end its wait. */
    public boolean reaches(Threshold threshold) {
        return consequences.reaches(threshold) || (!incurable().isEmpty() && threshold.isReachedBy(Verdict.WAITS));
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
