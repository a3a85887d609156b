package io.schedlint.advice;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Cause.Weight;
import io.schedlint.advice.explain.Diagnosis;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.Attempt;
import io.schedlint.engine.Engine;
import io.schedlint.engine.Submission;
import io.schedlint.engine.placement.Deadline;
import io.schedlint.filter.Rejection;
import io.schedlint.filter.Tally;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The one call behind the webhook and every command: a verdict, its causes, and fixes that are proved to work. */
public final class Advisor {
    /**
     * @param budget past it the verdict is {@code unknown}; the search for fixes gets at most a third
     * @param revealsOtherNamespaces whether findings may name the pods of other namespaces
     * @param fixes at most how many to look for
     */
    public record Options(Duration budget, boolean revealsOtherNamespaces, int fixes) {}

    private static final String IGNORE_ALL = "all";

    private Advisor() {}

    public static Judgement judge(ClusterView view, Submission submission, Options options) {
        Deadline deadline = Deadline.after(options.budget());
        try {
            Engine engine = new Engine(view, submission, deadline);
            Assessment assessment = engine.assess();
            List<Cause> causes = Diagnosis.of(assessment, options.revealsOtherNamespaces());
            if (assessment.verdict() == Verdict.SCHEDULABLE) {
                noteNextRollout(engine, assessment, causes);
            }
            Judgement judgement = conclude(assessment, causes);
            boolean wantsFixes = options.fixes() > 0
                    && submission.workload().manifest() != null
                    && judgement.effectiveVerdict().isAtLeast(Verdict.WAITS)
                    && !judgement.autoscalerWillHelp();
            return wantsFixes
                    ? judgement.withFixes(new FixSearch(
                                    assessment,
                                    options,
                                    deadline.orSooner(options.budget().dividedBy(3)))
                            .find(causes))
                    : judgement;
        } catch (Deadline.OutOfTime e) {
            return Judgement.unknown(
                    submission.workload().key(),
                    submission.replicas(),
                    Code.TIME_BUDGET,
                    "no verdict was reached within " + options.budget().toMillis() + " ms",
                    "try again, or run schedlint check, which has more time");
        }
    }

    private static void noteNextRollout(Engine engine, Assessment assessment, List<Cause> causes) {
        try {
            Attempt blocked = engine.blockedNextRollout(assessment);
            if (blocked != null) {
                causes.add(Diagnosis.ofNextRollout(assessment, blocked));
            }
        } catch (Deadline.OutOfTime e) {
            // The verdict stands without the note.
        }
    }

    private static Judgement conclude(Assessment assessment, List<Cause> causes) {
        Workload workload = assessment.submission().workload();
        boolean isNever = assessment.verdict() == Verdict.NEVER;
        // Where only the rules together fall short, the first of them carries the verdict.
        boolean lacksError = isNever && causes.stream().noneMatch(cause -> cause.weight() == Weight.LASTING);
        List<Finding> findings = new ArrayList<>();
        List<Finding> waived = new ArrayList<>();
        for (Cause cause : causes) {
            Severity severity = cause.weight() == Weight.NOTE ? Severity.NOTE : Severity.WARNING;
            if (isNever
                    && (cause.weight() == Weight.LASTING || (lacksError && cause.code() != Code.NODE_UNAVAILABLE))) {
                severity = Severity.ERROR;
                lacksError = false;
            }
            boolean isWaived = workload.ignoredCodes().contains(IGNORE_ALL)
                    || workload.ignoredCodes().contains(cause.code().title());
            (isWaived ? waived : findings).add(cause.toFinding(severity));
        }
        findings.sort(Comparator.comparing(Finding::severity));
        Tally pending = assessment.pending();
        return new Judgement(
                workload.key(),
                assessment.verdict(),
                assessment.wanted(),
                assessment.placed(),
                pending == null ? null : pending.message(),
                pending == null ? List.of() : dropouts(pending),
                findings,
                waived,
                List.of(),
                assessment.autoscalerWillHelp());
    }

    /** A node that one filter turns down for several reasons counts once, under all of them together. */
    private static List<Judgement.Dropout> dropouts(Tally tally) {
        if (tally.refusal() != null) {
            return List.of(new Judgement.Dropout("PreFilter", tally.refusal(), tally.nodeCount()));
        }
        Map<String, List<Rejection>> byFilter = new LinkedHashMap<>();
        tally.rejections()
                .forEach(
                        rejection -> byFilter.computeIfAbsent(rejection.reason().filter(), unused -> new ArrayList<>())
                                .add(rejection));
        List<Judgement.Dropout> dropouts = new ArrayList<>();
        byFilter.forEach((filter, rejections) -> {
            BitSet nodes = new BitSet();
            rejections.forEach(rejection -> nodes.or(rejection.nodes()));
            String reasons = rejections.stream().map(Rejection::text).collect(Collectors.joining(", "));
            dropouts.add(new Judgement.Dropout(filter, reasons, nodes.cardinality()));
        });
        return dropouts;
    }
}
