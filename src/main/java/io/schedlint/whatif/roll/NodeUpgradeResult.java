package io.schedlint.whatif.roll;

import io.schedlint.model.result.Threshold;
import io.schedlint.model.result.Verdict;
import io.schedlint.whatif.BlockingBudget;
import io.schedlint.whatif.WhatIfResult;
import io.schedlint.workloads.WorkloadName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of a simulated node upgrade.
 *
 * @param nodes the nodes, in the order in which they are replaced
 * @param consequences the effects of the step that stops it, or else of the whole upgrade; counts cover all steps
 * @param stop null if the upgrade completes
 * @param leastSurge the fewest surge nodes with which it completes; null if no number is enough
 * @param stopAtAnySurge where it stops even with a surge node for each old node; null if some surge is enough
 */
public record NodeUpgradeResult(
        List<String> nodes,
        int surge,
        WhatIfResult consequences,
        @Nullable Stop stop,
        @Nullable Integer leastSurge,
        @Nullable Stop stopAtAnySurge) {

    /**
     * @param step counted from 1
     * @param budgets the PodDisruptionBudgets that block the drain
     * @param workloads the workloads that lose a pod
     */
    public record Stop(int step, String node, List<BlockingBudget> budgets, List<WorkloadName> workloads) {}

    /** An upgrade that stops counts as {@code waits}, whichever namespace is reported. */
    public boolean reaches(Threshold threshold) {
        return consequences.reaches(threshold) || (stop != null && threshold.isReachedBy(Verdict.WAITS));
    }

    public NodeUpgradeResult within(String namespace) {
        return new NodeUpgradeResult(nodes, surge, consequences.within(namespace), stop, leastSurge, stopAtAnySurge);
    }
}
