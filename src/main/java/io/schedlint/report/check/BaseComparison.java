package io.schedlint.report.check;

import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.result.Verdict;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an entry compares with the same one at the revision that {@code --base} names.
 *
 * @param verdict the verdict there, without waived findings; null if the workload is new
 */
public record BaseComparison(@Nullable Verdict verdict, boolean isWorse) {
    /** From best to worst. A routine wait is better than any other. */
    public static final Comparator<Judgement> SEVERITY =
            Comparator.comparing(Judgement::effectiveVerdict).thenComparing(judgement -> !judgement.waitsRoutinely());

    /** A workload is worse if its verdict is, or if the same verdict leaves more of its pods without a place. */
    static BaseComparison of(Judgement now, @Nullable Judgement base) {
        if (base == null) {
            return new BaseComparison(null, now.effectiveVerdict() != Verdict.SCHEDULABLE);
        }
        int order = SEVERITY.compare(now, base);
        boolean losesPods = now.effectiveVerdict().isAtLeast(Verdict.WAITS)
                && now.wanted() - now.placed() > base.wanted() - base.placed();
        return new BaseComparison(base.effectiveVerdict(), order > 0 || (order == 0 && losesPods));
    }

    /**
     * The release's verdict is mostly that of its worst workload. What it adds is the proof that several workloads can
     * never run together, and such a proof is old if it is unchanged, or if it changed without harm to any workload.
     */
    static BaseComparison ofRelease(Judgement now, @Nullable Judgement base, boolean hasWorseWorkload) {
        List<Finding> old = base == null ? List.of() : proofs(base);
        boolean isWorse = !old.containsAll(proofs(now)) && (old.isEmpty() || hasWorseWorkload);
        return new BaseComparison(base == null ? null : base.effectiveVerdict(), isWorse);
    }

    private static List<Finding> proofs(Judgement release) {
        return release.findings().stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .toList();
    }
}
