package io.schedlint.whatif.roll;

import io.schedlint.model.result.Verdict;
import io.schedlint.whatif.BlockingBudget;
import io.schedlint.whatif.WhatIfResult;
import io.schedlint.workloads.WorkloadName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a roll goes.
 *
 * @param nodes in the order in which they are replaced
 * @param consequences of the step at which it stops, or else what is worse at the end; the counts are those of all steps so far
 * @param stop null if it gets through
 * @param leastSurge null if none gets through
 * @param stopAtAnySurge where it stops even with a spare node for each old one; null if some surge gets through
 */
public record NodeUpgradeResult(
        List<String> nodes,
        int surge,
        WhatIfResult consequences,
        @Nullable Stop stop,
        @Nullable Integer leastSurge,
        @Nullable Stop stopAtAnySurge) {

    /**
     * @param step from 1
     * @param budgets those at which the drain stalls
     * @param workloads those that lose a pod
     */
    public record Stop(int step, String node, List<BlockingBudget> budgets, List<WorkloadName> workloads) {}

    /** A roll that stops does so for everyone, whichever namespace is reported. */
    public boolean reaches(Verdict threshold) {
        return consequences.reaches(threshold) || (stop != null && Verdict.WAITS.isAtLeast(threshold));
    }

    public NodeUpgradeResult within(String namespace) {
        return new NodeUpgradeResult(nodes, surge, consequences.within(namespace), stop, leastSurge, stopAtAnySurge);
    }
}
