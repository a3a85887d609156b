package io.schedlint.model.result;

import io.schedlint.model.ObjectKey;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that schedlint says about one workload.
 *
 * @param schedulerMessage kube-scheduler's message for the first unplaced pod, up to the end of the node counts
 * @param dropouts which filters rejected the nodes for that pod, in filter order; each node counts once
 * @param waived the findings that the ignore annotation took out of {@code findings}
 * @param autoscalerWillHelp a pool that can grow now covers what is missing
 * @param scaleUp the nodes that were simulated to get every pod running; empty if none are promised
 * @param cutShort time ran out, so that the verdict, a note, a hint or a fix may be missing
 */
public record Judgement(
        ObjectKey workload,
        Verdict verdict,
        int wanted,
        int placed,
        @Nullable String schedulerMessage,
        List<Dropout> dropouts,
        List<Finding> findings,
        List<Finding> waived,
        List<Fix> fixes,
        boolean autoscalerWillHelp,
        List<AddedNodes> scaleUp,
        boolean cutShort) {
    /** A judgement that promises no nodes. */
    public Judgement(
            ObjectKey workload,
            Verdict verdict,
            int wanted,
            int placed,
            @Nullable String schedulerMessage,
            List<Dropout> dropouts,
            List<Finding> findings,
            List<Finding> waived,
            List<Fix> fixes,
            boolean autoscalerWillHelp,
            boolean cutShort) {
        this(
                workload,
                verdict,
                wanted,
                placed,
                schedulerMessage,
                dropouts,
                findings,
                waived,
                fixes,
                autoscalerWillHelp,
                List.of(),
                cutShort);
    }

    /** @param filter the upstream name, such as TaintToleration */
    public record Dropout(String filter, String reason, int nodes) {}

    /** For a workload that could not be judged at all. */
    public static Judgement unknown(ObjectKey workload, int wanted, Code code, String message, String hint) {
        return unknown(workload, wanted, new Finding(code, Severity.WARNING, "", message, hint));
    }

    public static Judgement unknown(ObjectKey workload, int wanted, Finding why) {
        List<Finding> findings = List.of(why);
        return new Judgement(
                workload, Verdict.UNKNOWN, wanted, 0, null, List.of(), findings, List.of(), List.of(), false, false);
    }

    /** The verdict to act on, which disregards the waived findings. */
    public Verdict effectiveVerdict() {
        if (waived.isEmpty() || has(findings, Severity.ERROR)) {
            return verdict;
        }
        if (!has(findings, Severity.WARNING)) {
            return Verdict.SCHEDULABLE;
        }
        return verdict == Verdict.NEVER ? Verdict.WAITS : verdict;
    }

    /** Whether it only waits for something that happens by itself, so that nobody needs to act. */
    public boolean waitsRoutinely() {
        return (autoscalerWillHelp && effectiveVerdict() == Verdict.WAITS) || waitsItsTurn();
    }

    /** Whether it only waits in a queue for other workloads to finish. */
    public boolean waitsItsTurn() {
        return effectiveVerdict() == Verdict.WAITS
                && has(findings, Severity.WARNING)
                && findings.stream()
                        .allMatch(finding -> finding.severity() == Severity.NOTE || finding.code() == Code.QUEUE_TURN);
    }

    public Judgement with(Verdict newVerdict, List<Finding> newFindings) {
        return new Judgement(
                workload,
                newVerdict,
                wanted,
                placed,
                schedulerMessage,
                dropouts,
                newFindings,
                waived,
                fixes,
                autoscalerWillHelp,
                scaleUp,
                cutShort);
    }

    /** A copy with this finding put first. */
    public Judgement after(Finding first) {
        return with(verdict, Stream.concat(Stream.of(first), findings.stream()).toList());
    }

    /** A copy for a workload that other workloads hold up, with the finding that says so. */
    public Judgement waiting(int nowPlaced, Finding why, boolean isWaived) {
        List<Finding> longer = Stream.concat(Stream.of(why), (isWaived ? waived : findings).stream())
                .toList();
        return new Judgement(
                workload,
                verdict == Verdict.NEVER ? verdict : Verdict.WAITS,
                wanted,
                nowPlaced,
                schedulerMessage,
                dropouts,
                isWaived ? findings : longer,
                isWaived ? longer : waived,
                fixes,
                autoscalerWillHelp,
                scaleUp,
                cutShort);
    }

    /** A copy for a workload whose promised nodes will not come. The finding takes the place of the promise. */
    public Judgement withoutScaleUp(Finding why) {
        List<Finding> others = Stream.concat(
                        Stream.of(why), findings.stream().filter(finding -> finding.code() != Code.AUTOSCALER))
                .toList();
        return new Judgement(
                workload, verdict, wanted, placed, schedulerMessage, dropouts, others, waived, fixes, false, cutShort);
    }

    /** With every finding waived, and a note that says why. */
    public Judgement waivedBy(Finding note) {
        return new Judgement(
                workload,
                verdict,
                wanted,
                placed,
                schedulerMessage,
                dropouts,
                List.of(note),
                Stream.concat(findings.stream(), waived.stream()).toList(),
                fixes,
                autoscalerWillHelp,
                scaleUp,
                cutShort);
    }

    public Judgement withFixes(List<Fix> found) {
        return new Judgement(
                workload,
                verdict,
                wanted,
                placed,
                schedulerMessage,
                dropouts,
                findings,
                waived,
                found,
                autoscalerWillHelp,
                scaleUp,
                cutShort);
    }

    public Judgement asCutShort() {
        return new Judgement(
                workload,
                verdict,
                wanted,
                placed,
                schedulerMessage,
                dropouts,
                findings,
                waived,
                fixes,
                autoscalerWillHelp,
                scaleUp,
                true);
    }

    private static boolean has(List<Finding> findings, Severity severity) {
        return findings.stream().anyMatch(finding -> finding.severity() == severity);
    }
}
