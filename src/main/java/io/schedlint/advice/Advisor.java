package io.schedlint.advice;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.Engine;
import io.schedlint.engine.Submission;
import io.schedlint.engine.placement.Deadline;
import io.schedlint.filter.Bound;
import io.schedlint.filter.Tally;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The one call behind the webhook and every command: a verdict, its causes, and fixes that are proved to work. */
public final class Advisor {
    /**
     * @param budget past it the verdict is {@code unknown}; proving hints and fixes gets at most a third
     * @param revealsOtherNamespaces whether findings may name the pods of other namespaces
     * @param fixes at most how many to look for; a lone concession brings a second
     */
    public record Options(Duration budget, boolean revealsOtherNamespaces, int fixes) {}

    private static final String IGNORE_ALL = "all";

    private static final String NO_AUTOSCALER =
            " (no autoscaler was found: if there is one, set nodePools or provisioning)";

    private Advisor() {}

    public static Judgement judge(ClusterView view, Submission submission, Options options) {
        Deadline deadline = Deadline.after(options.budget());
        List<Submission> sets = submission.bySet();
        try {
            return deadline.bound(() ->
                    PodSets.judge(view, sets, deadline, (before, set) -> judgeOne(before, set, options, deadline)));
        } catch (Deadline.OutOfTime e) {
            String message = "no verdict was reached within " + e.getMessage();
            int wanted = sets.stream().mapToInt(Submission::replicas).sum();
            return Judgement.unknown(
                            submission.workload().key(),
                            wanted,
                            Code.TIME_BUDGET,
                            message,
                            "try again, or run schedlint check, which has more time")
                    .asCutShort();
        }
    }

    private static Judgement judgeOne(ClusterView view, Submission submission, Options options, Deadline deadline) {
        Engine engine = new Engine(view, submission, deadline);
        Assessment reached = engine.assess();
        Assessment assessment = reached;
        boolean isWhole = true;
        try {
            assessment = deadline.forSomethingOptional(options.budget().dividedBy(2))
                    .bound(() -> engine.lookingAhead(reached));
        } catch (Deadline.OutOfTime e) {
            isWhole = false;
        }
        Deadline forProofs = deadline.forSomethingOptional(options.budget().dividedBy(3));
        Trial trial = new Trial(new Evidence(assessment, options.revealsOtherNamespaces()), forProofs);
        List<Cause> causes = new ArrayList<>(trial.causes());
        FixSearch search = new FixSearch(trial, options.fixes());
        try {
            if (submission.workload().manifest() != null) {
                boolean searches = options.fixes() > 0 && needsFix(assessment, conclude(assessment, causes));
                forProofs.bound(() -> {
                    if (searches) {
                        search.run();
                    }
                    causes.replaceAll(cause -> Hints.proved(trial, cause));
                    return causes;
                });
            }
        } catch (Deadline.OutOfTime e) {
            // The verdict stands, and so does what was proved in time.
            isWhole = false;
        }
        Judgement judgement = conclude(assessment, causes).withFixes(search.found());
        return isWhole ? judgement : judgement.asCutShort();
    }

    public static boolean isWaived(Workload workload, Code code) {
        return workload.ignoredCodes().contains(IGNORE_ALL)
                || workload.ignoredCodes().contains(code.title());
    }

    private static boolean needsFix(Assessment assessment, Judgement judgement) {
        Verdict verdict = judgement.effectiveVerdict();
        return verdict == Verdict.UNKNOWN
                ? assessment.isLikelyStuck()
                : verdict.isAtLeast(Verdict.WAITS) && !judgement.autoscalerWillHelp();
    }

    private static Judgement conclude(Assessment assessment, List<Cause> causes) {
        Workload workload = assessment.submission().workload();
        List<Finding> findings = new ArrayList<>();
        List<Finding> waived = new ArrayList<>();
        boolean owesAssumption = assessment.isTooLow(Bound.POOLS)
                && assessment.ceiling().created() >= assessment.wanted()
                && assessment.today().simulation().view().isAssumedFixed();
        for (Cause cause : causes) {
            boolean isProof = assessment.verdict() == Verdict.NEVER && assessment.isTooLow(cause.bound());
            Severity severity = cause.isNote() ? Severity.NOTE : isProof ? Severity.ERROR : Severity.WARNING;
            boolean isWaived = isWaived(workload, cause.code());
            (isWaived ? waived : findings)
                    .add(cause.toFinding(workload.source(), severity, isProof && owesAssumption ? NO_AUTOSCALER : ""));
            owesAssumption &= !isProof;
        }
        findings.sort(Comparator.comparing(Finding::severity));
        Tally pending = assessment.pending();
        return new Judgement(
                workload.key(),
                assessment.verdict(),
                assessment.wanted(),
                assessment.placed(),
                pending == null ? null : pending.message(),
                pending == null ? List.of() : pending.dropouts(),
                findings,
                waived,
                List.of(),
                assessment.autoscalerWillHelp(),
                false);
    }
}
