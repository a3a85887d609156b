package io.schedlint.report.check;

import io.schedlint.edit.Excerpt;
import io.schedlint.kube.manifest.ManifestLocation;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.render.SourceLine;
import io.schedlint.render.Trace;
import io.schedlint.whatif.change.ClusterChange;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A workload's judgement, and where the workload is defined.
 *
 * @param trace for a rendered workload, the mapping from {@code origin} back to the files that a person edits
 * @param harm set if another object of the change is to blame, in which case the judgement is that of a restart
 * @param base null without {@code --base}
 */
public record CheckedWorkload(
        Judgement judgement,
        ManifestLocation origin,
        @Nullable Trace trace,
        @Nullable Harm harm,
        @Nullable BaseComparison base) {
    /**
     * @param before the verdict on the cluster as it is
     * @param isOutsideInput the workload has no file in the input, so the entry is located at the cause
     */
    public record Harm(ClusterChange.Trigger cause, Verdict before, boolean isOutsideInput) {}

    public CheckedWorkload(Judgement judgement, ManifestLocation origin) {
        this(judgement, origin, null);
    }

    public CheckedWorkload(Judgement judgement, ManifestLocation origin, @Nullable Trace trace) {
        this(judgement, origin, trace, null, null);
    }

    /** Keeps what is known about the change, and takes the judgement and the trace from the other. */
    CheckedWorkload tracedAs(CheckedWorkload other) {
        return new CheckedWorkload(other.judgement, other.origin, other.trace, harm, base);
    }

    public CheckedWorkload withHarm(Harm found) {
        return new CheckedWorkload(judgement, origin, trace, found, base);
    }

    CheckedWorkload withBase(@Nullable BaseComparison comparison) {
        return new CheckedWorkload(judgement, origin, trace, harm, comparison);
    }

    /** Whether it has a fault that was no better at the base. */
    public boolean isOldFault() {
        return base != null && !base.isWorse() && judgement.effectiveVerdict() != Verdict.SCHEDULABLE;
    }

    /** Whether it has a fault that counts towards {@code --fail-on}. */
    boolean isNewFault() {
        return !isOldFault() && judgement.effectiveVerdict() != Verdict.SCHEDULABLE;
    }

    /** Such as "app.yaml:12", with Helm's template where there is one. */
    public String place() {
        if (trace != null) {
            return trace.definition().title();
        }
        return origin.file().name() + ":" + origin.line()
                + (origin.template().isEmpty() ? "" : " (" + origin.template() + ")");
    }

    /** Returns another judgement with this workload's location. */
    CheckedWorkload withJudgement(Judgement other) {
        return new CheckedWorkload(
                other, origin, trace == null ? null : new Trace(lead(), Map.of(), Map.of(), Map.of()));
    }

    /** The source line of a finding's field. */
    SourceLine placeOf(String field) {
        return trace == null
                ? SourceLine.in(origin.file(), new Excerpt(origin).lineOf(field))
                : trace.fields().getOrDefault(field, trace.definition());
    }

    /** The location for formats that allow only one. For a rendered workload, it is where to fix its first finding. */
    SourceLine lead() {
        return trace == null
                ? SourceLine.in(origin.file(), origin.line())
                : placeOf(
                        judgement.findings().isEmpty()
                                ? ""
                                : judgement.findings().get(0).field());
    }

    boolean isClean() {
        return judgement.verdict() == Verdict.SCHEDULABLE
                && judgement.findings().isEmpty()
                && judgement.waived().isEmpty();
    }
}
