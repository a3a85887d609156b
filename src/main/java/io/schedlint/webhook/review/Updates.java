package io.schedlint.webhook.review;

import io.schedlint.engine.Submission;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Workload;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which updates are never denied. A denial must stop harm that the update does, not punish what was there before. */
final class Updates {
    private Updates() {}

    /** A scale-down, or an update that leaves scheduling as it was and starts no rollout. */
    static boolean asksForNothingNew(Submission submission, Workload updated, Workload old) {
        return !submission.startsRollout() && asksForNoMore(updated, old);
    }

    private static boolean asksForNoMore(Workload updated, Workload old) {
        return replicas(updated) <= replicas(old)
                && (updated.suspended() || !old.suspended())
                && updated.template().spec().equals(old.template().spec())
                && updated.template().labels().equals(old.template().labels())
                && updated.template().claims().equals(old.template().claims());
    }

    private static int replicas(Workload workload) {
        return Objects.requireNonNullElse(workload.replicas(), 1);
    }

    /**
     * Whether the old version had the faults of this judgement too, and no milder.
     *
     * @param judge is asked about the old version
     */
    static boolean inheritsItsFaults(
            Judgement judgement, Workload updated, Workload old, Function<Submission, Judgement> judge) {
        boolean same = asksForNoMore(updated, old);
        if (covers(judge.apply(Submission.update(old, old)), judgement, same)) {
            return true;
        }
        // Pods that were placed before a label or taint changed hide the old version's fault until they are replaced.
        // A deadlock is not of that sort: it is the rollout that does the harm.
        return judgement.effectiveVerdict() == Verdict.NEVER
                && judgement.findings().stream().noneMatch(finding -> finding.code() == Code.ROLLOUT_DEADLOCK)
                && covers(judge.apply(Submission.restart(old)), judgement, same);
    }

    private static boolean covers(Judgement before, Judgement now, boolean asksForNoMore) {
        if (before.findings().stream().anyMatch(finding -> finding.code() == Code.TIME_BUDGET)) {
            // Nothing proves that the update is to blame.
            return true;
        }
        if (!before.verdict().isAtLeast(now.effectiveVerdict())) {
            return false;
        }
        // The old version's stuck pods are what holds up the rollout of their own cure.
        if (asksForNoMore || decisiveCodes(now).equals(Set.of(Code.ROLLOUT_DEADLOCK))) {
            return true;
        }
        boolean milder = before.verdict() != now.effectiveVerdict();
        return shortfall(now) <= shortfall(before) && (milder || hasEveryFault(before, now));
    }

    private static boolean hasEveryFault(Judgement before, Judgement now) {
        Stream<Finding> known = Stream.concat(before.findings().stream(), before.waived().stream());
        return codesBehind(now.effectiveVerdict(), known).containsAll(decisiveCodes(now));
    }

    private static Set<Code> decisiveCodes(Judgement judgement) {
        return codesBehind(judgement.effectiveVerdict(), judgement.findings().stream());
    }

    private static Set<Code> codesBehind(Verdict verdict, Stream<Finding> findings) {
        Severity decisive = verdict == Verdict.NEVER ? Severity.ERROR : Severity.WARNING;
        return findings.filter(finding -> finding.severity() == decisive)
                .map(Finding::code)
                .collect(Collectors.toSet());
    }

    private static int shortfall(Judgement judgement) {
        return judgement.wanted() - judgement.placed();
    }
}
