package io.schedlint.advice;

import io.schedlint.advice.text.Prose;
import io.schedlint.model.node.Taint;
import io.schedlint.model.policy.DisruptionBudget;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.IntOrPercent;

/** Says what to do before a drain that would leave pods without a node, or that a PodDisruptionBudget would block. */
public final class DrainAdvice {
    public static final String FOR_UNREADY_PODS =
            "set unhealthyPodEvictionPolicy: AlwaysAllow in the budget, or get its pods ready first";

    private static final String IRREPLACEABLE =
            "even when empty, the other nodes cannot replace the drained ones: before the drain, add a node that suits these pods";
    private static final String NO_ROOM = "before the drain, make room on the other nodes or add a node";

    private DrainAdvice() {}

    /**
     * Replaces the advice to uncordon, since the cordon is only a part of the question.
     *
     * @param whileCordoned the workload's judgement while the drained nodes are only cordoned
     * @param verdict its verdict if they were gone
     */
    public static Judgement withoutNodes(Judgement whileCordoned, Verdict verdict) {
        boolean needsThem = verdict != whileCordoned.verdict();
        return whileCordoned.with(
                verdict,
                whileCordoned.findings().stream()
                        .map(finding -> finding.code() == Code.NODE_UNAVAILABLE && (needsThem || isCordon(finding))
                                ? new Finding(
                                        finding.code(),
                                        needsThem ? Severity.ERROR : finding.severity(),
                                        finding.field(),
                                        isCordon(finding) ? "after the drain, " + finding.message() : finding.message(),
                                        needsThem ? IRREPLACEABLE : NO_ROOM,
                                        finding.involved())
                                : finding)
                        .toList());
    }

    /**
     * For a budget that allows no ready pod to be evicted.
     *
     * @param isScalable whether controllers own all of its pods, without which maxUnavailable cannot be used
     */
    public static String forBudget(
            DisruptionBudget budget, long expected, long healthy, long needed, boolean isScalable) {
        if (expected > needed) {
            long lacking = needed + 1 - healthy;
            return "get %s ready first, or %s"
                    .formatted(Prose.count(lacking, "more pod"), allowing(budget, expected, healthy - 1));
        }
        if (!isScalable) {
            return "set minAvailable: " + (healthy - 1);
        }
        IntOrPercent least = budget.minAvailable();
        String change =
                (least == null ? "set" : "replace minAvailable with") + " maxUnavailable: " + (expected - healthy + 1);
        String cost = healthy == 1 ? ", which leaves no pod ready until the evicted one is replaced" : "";
        return change
                + cost
                + (least == null || least.percent() ? "" : ", or run " + Prose.count(needed + 1, "replica"));
    }

    /** The change after which the budget is met by that many ready pods. */
    public static String allowing(DisruptionBudget budget, long expected, long ready) {
        long left = Math.max(0, ready);
        return budget.maxUnavailable() == null
                ? "set minAvailable: " + left
                : "set maxUnavailable: " + (expected - left);
    }

    private static boolean isCordon(Finding finding) {
        return finding.involved().contains(Taint.CORDON.key());
    }
}
