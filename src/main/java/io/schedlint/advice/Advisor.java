package io.schedlint.advice;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.text.ScaleUpText;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.GroupAssessment;
import io.schedlint.engine.Solver;
import io.schedlint.engine.Submission;
import io.schedlint.engine.scaleup.LaunchedNode;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.filter.FitError;
import io.schedlint.filter.framework.Bound;
import io.schedlint.model.result.AddedNodes;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The entry point for the webhook and every command: returns a verdict, its causes, and fixes proved to work. */
public final class Advisor {
    /**
     * @param budget the time after which the verdict is {@code unknown}; proving hints and fixes gets at most a third
     * @param revealsOtherNamespaces whether findings may name the pods of other namespaces
     * @param fixes the most fixes to look for; if one gives something up, a change to the cluster is sought as well
     * @param appliedWith the workloads of the input, which show where the author wants its pods to run
     */
    public record Options(Duration budget, boolean revealsOtherNamespaces, int fixes, List<Workload> appliedWith) {
        public Options(Duration budget, boolean revealsOtherNamespaces, int fixes) {
            this(budget, revealsOtherNamespaces, fixes, List.of());
        }

        public Options among(List<Workload> input) {
            return new Options(budget, revealsOtherNamespaces, fixes, input);
        }
    }

    /** @param sets the engine's assessment of each pod set, for callers that need more; empty if time ran out */
    public record Advice(Judgement judgement, List<Assessment> sets) {}

    private static final String IGNORE_ALL = "all";

    private static final String NO_AUTOSCALER = " (assuming that no autoscaler adds nodes)";

    private Advisor() {}

    public static Judgement judge(ClusterView view, Submission submission, Options options) {
        return advise(view, submission, options).judgement();
    }

    public static Advice advise(ClusterView view, Submission submission, Options options) {
        Deadline deadline = Deadline.after(options.budget());
        List<Submission> sets = submission.bySet();
        try {
            return deadline.bound(() -> {
                GroupAssessment group = new Solver(view).assess(submission, deadline);
                List<Judgement> parts = group.sets().stream()
                        .map(set -> explain(set, options, deadline))
                        .toList();
                return new Advice(
                        parts.size() == 1
                                ? parts.get(0)
                                : GroupJudgement.of(group, parts, fixes(group, options, deadline), deadline),
                        group.sets());
            });
        } catch (Deadline.OutOfTime e) {
            String message = "no verdict was reached within " + e.getMessage();
            int wanted = sets.stream().mapToInt(Submission::replicas).sum();
            Judgement unknown = Judgement.unknown(
                    submission.workload().key(),
                    wanted,
                    Code.TIME_BUDGET,
                    message,
                    "try again, or run schedlint check, which has more time");
            return new Advice(unknown.asCutShort(), List.of());
        }
    }

    /** A fix must work for the whole object, so it is sought only if one pod set fails, with the others placed. */
    private static List<Fix> fixes(GroupAssessment group, Options options, Deadline deadline) {
        int[] faulty = IntStream.range(0, group.sets().size())
                .filter(index -> group.sets().get(index).verdict() != Verdict.SCHEDULABLE)
                .toArray();
        if (faulty.length != 1 || options.fixes() == 0) {
            return List.of();
        }
        List<Submission> others = new ArrayList<>(group.submission().bySet());
        Submission culprit = others.remove(faulty[0]);
        Solver solver = new Solver(group.view());
        others.forEach(set -> solver.place(set, deadline));
        return explain(solver.assess(culprit, deadline).sets().get(0), options, deadline)
                .fixes();
    }

    private static Judgement explain(Assessment reached, Options options, Deadline deadline) {
        Assessment assessment = reached;
        boolean isWhole = true;
        try {
            assessment = deadline.forOptionalWork(2).bound(() -> reached.checkingNextRollout());
        } catch (Deadline.OutOfTime e) {
            isWhole = false;
        }
        Deadline forProofs = deadline.forOptionalWork(3);
        RemedyTrial trial = new RemedyTrial(
                new Evidence(assessment, options.revealsOtherNamespaces(), options.appliedWith()), forProofs);
        Judgement judgement = conclude(assessment, trial.causes());
        boolean searches = options.fixes() > 0 && needsFix(assessment, judgement);
        if (assessment.submission().workload().manifest() != null
                && (searches || !trial.causes().isEmpty())) {
            judgement = withProofs(trial, searches ? options.fixes() : 0, forProofs);
        }
        return isWhole ? judgement : judgement.asCutShort();
    }

    /** Returns the judgement with its hints proved, and with up to that many fixes. */
    private static Judgement withProofs(RemedyTrial trial, int fixes, Deadline deadline) {
        List<Cause> causes = new ArrayList<>(trial.causes());
        FixSearch search = new FixSearch(trial, fixes);
        boolean isWhole = true;
        try {
            deadline.bound(() -> {
                if (fixes > 0) {
                    search.run();
                }
                causes.replaceAll(cause -> Hints.proved(trial, cause));
                return causes;
            });
        } catch (Deadline.OutOfTime e) {
            // The verdict stands, and so does what was proved in time.
            isWhole = false;
        }
        Judgement judgement = conclude(trial.evidence.assessment(), causes).withFixes(search.found());
        // A pool that we cannot see into may serve the pod as it is, so only the repair of a typo is worth offering.
        if (judgement.autoscalerWillHelp()) {
            judgement = judgement.withFixes(judgement.fixes().stream()
                    .filter(fix -> fix.rank() == Fix.Rank.REPAIR)
                    .toList());
        }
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
                : verdict.isAtLeast(Verdict.WAITS) && !assessment.knownPoolWillHelp();
    }

    private static Judgement conclude(Assessment assessment, List<Cause> causes) {
        Workload workload = assessment.submission().workload();
        List<Finding> findings = new ArrayList<>();
        List<Finding> waived = new ArrayList<>();
        boolean owesAssumption = assessment.isTooLow(Bound.POOLS)
                && assessment.upperBound().created() >= assessment.wanted()
                && assessment.today().placement().view().isAssumedFixed();
        for (Cause cause : causes) {
            boolean isProof = assessment.verdict() == Verdict.NEVER && assessment.isTooLow(cause.bound());
            Severity severity = cause.isNote() ? Severity.NOTE : isProof ? Severity.ERROR : Severity.WARNING;
            boolean isWaived = isWaived(workload, cause.code());
            (isWaived ? waived : findings)
                    .add(cause.toFinding(workload.source(), severity, isProof && owesAssumption ? NO_AUTOSCALER : ""));
            owesAssumption &= !isProof;
        }
        List<AddedNodes> scaleUp = assessment.isPromisedNodes()
                ? LaunchedNode.byPool(assessment.autoscaling().nodes())
                : List.of();
        if (!scaleUp.isEmpty()) {
            findings.add(0, ScaleUpText.finding(scaleUp));
        }
        findings.sort(Comparator.comparing(Finding::severity));
        FitError pending = assessment.pending();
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
                scaleUp,
                false);
    }
}
