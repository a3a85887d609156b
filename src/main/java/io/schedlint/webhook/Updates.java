package io.schedlint.webhook;

import io.schedlint.advice.Advisor;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.Submission;
import io.schedlint.engine.kinds.RollsOut;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Workload;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides which updates are never denied. An update is denied only for a problem that it causes or makes worse. */
final class Updates {
    private Updates() {}

    /** A scale-down, or an update that leaves scheduling as it was and starts no rollout. */
    static boolean asksForNothingNew(Submission update) {
        return update.bySet().stream().allMatch(part -> !part.startsRollout() && asksForNoMore(part));
    }

    private static boolean asksForNoMore(Submission part) {
        Workload updated = part.workload();
        Workload old = part.previous();
        return old != null
                && replicas(updated) <= replicas(old)
                && (updated.suspended() || !old.suspended())
                && updated.template().spec().equals(old.template().spec())
                && updated.template().labels().equals(old.template().labels())
                && updated.template().claims().equals(old.template().claims());
    }

    private static int replicas(Workload workload) {
        return Objects.requireNonNullElse(workload.replicas(), 1);
    }

    /**
     * Whether the old version had the faults of this judgement too, and at least as severely.
     *
     * @param judge is called to judge the old version
     */
    static boolean inheritsItsFaults(
            Judgement judgement, Workload updated, Workload old, Function<Submission, Judgement> judge) {
        boolean same = Submission.update(updated, old).bySet().stream().allMatch(Updates::asksForNoMore);
        if (covers(judge.apply(Submission.update(old, old)), judgement, same)) {
            return true;
        }
        // Pods that were placed before a label or taint changed hide the old version's fault until they are replaced.
        return judgement.effectiveVerdict() == Verdict.NEVER
                && covers(judge.apply(Submission.restart(old)), judgement, same);
    }

    /** Whether a scale gets at least one pod running that would not run without it. */
    static boolean getsAnotherPodRunning(
            ClusterView view, Workload scaled, Workload old, Function<Submission, Advisor.Advice> advise) {
        if (placesMore(scaled, old, advise)) {
            return true;
        }
        // In the middle of a rollout, the ReplicaSets of earlier templates get their share of the new replicas.
        return RollsOut.of(old).scalesBeforeRolling(old)
                && view.ownedBy(old).stream()
                        .filter(set -> replicas(set) > 0
                                && !old.template()
                                        .revision()
                                        .keeps(set.template().revision()))
                        .anyMatch(set -> placesMore(set.scaledTo(replicas(set) + 1), set, advise));
    }

    private static boolean placesMore(Workload scaled, Workload old, Function<Submission, Advisor.Advice> advise) {
        List<Assessment> after = advise.apply(Submission.update(scaled, old)).sets();
        List<Assessment> before = advise.apply(Submission.update(old, old)).sets();
        // Where time ran out, nothing proves that the scale is useless.
        return after.isEmpty()
                || before.isEmpty()
                || after.get(0).placedWithNewNodes() > before.get(0).placedWithNewNodes();
    }

    private static boolean covers(Judgement before, Judgement now, boolean asksForNoMore) {
        if (before.findings().stream().anyMatch(finding -> finding.code() == Code.TIME_BUDGET)) {
            // Nothing proves that the update is to blame.
            return true;
        }
        if (!before.verdict().isAtLeast(now.effectiveVerdict())) {
            return false;
        }
        Verdict verdict = now.effectiveVerdict();
        Set<Code> faults = codesBehind(verdict, now.findings().stream());
        // An old version that lacks pods blocks any rollout, even the one that would fix it.
        faults.remove(Code.ROLLOUT_DEADLOCK);
        if (asksForNoMore || (faults.isEmpty() && now.wanted() <= before.wanted())) {
            return true;
        }
        Set<Code> oldFaults = codesBehind(verdict, Stream.concat(before.findings().stream(), before.waived().stream()));
        boolean milder = before.verdict() != verdict;
        return shortfall(now) <= shortfall(before) && (milder || oldFaults.containsAll(faults));
    }

    private static Set<Code> codesBehind(Verdict verdict, Stream<Finding> findings) {
        Severity decisive = verdict == Verdict.NEVER ? Severity.ERROR : Severity.WARNING;
        return findings.filter(finding -> finding.severity() == decisive)
                .map(Finding::code)
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static int shortfall(Judgement judgement) {
        return judgement.wanted() - judgement.placed();
    }
}
