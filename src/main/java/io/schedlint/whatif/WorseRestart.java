package io.schedlint.whatif;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.Engine;
import io.schedlint.engine.Submission;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.result.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A pod set whose next restart would go worse on a changed cluster than it does now.
 *
 * @param before the verdict on the cluster as it is
 * @param lost how many pods fewer would be placed; at least 1
 */
public record WorseRestart(Submission restart, Verdict before, Verdict after, int wanted, int placed, int lost) {
    /**
     * Returns null if the restart goes no worse. The present cluster is judged only if the changed one has a fault.
     *
     * @param isFault tells which outcomes count at all
     */
    public static @Nullable WorseRestart find(
            ClusterView cluster,
            ClusterView changed,
            Submission restart,
            Predicate<Assessment> isFault,
            Deadline deadline) {
        Assessment after = new Engine(changed, restart, deadline).assess();
        if (!isFault.test(after)) {
            return null;
        }
        Assessment now = new Engine(cluster, restart, deadline).assess();
        int lost = now.placed() - after.placed();
        return isFault.test(now) && now.verdict().isAtLeast(after.verdict()) && lost <= 0
                ? null
                : new WorseRestart(
                        restart, now.verdict(), after.verdict(), after.wanted(), after.placed(), Math.max(1, lost));
    }

    /** Puts new findings first, because a problem that the workload already has is not caused by the change. */
    public static Judgement newFindingsFirst(Judgement after, Judgement before) {
        List<Finding> findings = new ArrayList<>(after.findings());
        findings.sort(Comparator.comparing(finding -> finding.severity() == Severity.NOTE
                || before.findings().stream().anyMatch(known -> known.message().equals(finding.message()))));
        return after.with(after.verdict(), findings);
    }
}
