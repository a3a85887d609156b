package io.schedlint.report.check;

import io.schedlint.kube.edit.Excerpt;
import io.schedlint.kube.manifest.Origin;
import io.schedlint.kube.render.Place;
import io.schedlint.kube.render.Trace;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A workload's judgement, and where the workload is written.
 *
 * @param trace where a tool rendered it, the way back from {@code origin} to the files that a person edits
 */
public record Checked(
        Judgement judgement, Origin origin, @Nullable Trace trace) {
    public Checked(Judgement judgement, Origin origin) {
        this(judgement, origin, null);
    }

    /** Such as "app.yaml:12", with Helm's template where there is one. */
    public String place() {
        if (trace != null) {
            return trace.definition().title();
        }
        return origin.file().name() + ":" + origin.line()
                + (origin.template().isEmpty() ? "" : " (" + origin.template() + ")");
    }

    /** Another judgement, at this workload's place. */
    Checked standingFor(Judgement other) {
        return new Checked(other, origin, trace == null ? null : new Trace(lead(), Map.of(), Map.of(), Map.of()));
    }

    /** Of a finding's field. */
    Place placeOf(String field) {
        return trace == null
                ? Place.in(origin.file(), new Excerpt(origin).lineOf(field))
                : trace.fields().getOrDefault(field, trace.definition());
    }

    /** For formats with one place for a workload. Of a rendered one, that is where to mend its first finding. */
    Place lead() {
        return trace == null
                ? Place.in(origin.file(), origin.line())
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
