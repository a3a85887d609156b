package io.schedlint.advice;

import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.result.Verdict;

/** Explains a workload that can never run once a node is drained. */
public final class DrainAdvice {
    private static final String HINT =
            "the other nodes cannot take its place even when empty: add one that can before the drain";

    private DrainAdvice() {}

    /** @param whileCordoned the workload's judgement while the drained nodes are only cordoned */
    public static Judgement withoutNodes(Judgement whileCordoned, Verdict verdict) {
        return whileCordoned.with(
                verdict,
                whileCordoned.findings().stream()
                        .map(finding -> finding.code() == Code.NODE_UNAVAILABLE
                                ? new Finding(
                                        finding.code(),
                                        Severity.ERROR,
                                        finding.field(),
                                        finding.message(),
                                        HINT,
                                        finding.involved())
                                : finding)
                        .toList());
    }
}
