package io.schedlint.cli;

import io.schedlint.edit.Excerpt;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.kube.manifest.ManifestLocation;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Judgement;
import io.schedlint.render.RenderedWorkload;
import io.schedlint.render.Rendering;
import io.schedlint.render.Source;
import io.schedlint.render.SourceLine;
import io.schedlint.render.Trace;
import io.schedlint.report.check.CheckedWorkload;
import java.util.Map;

/**
 * Where an object of the input is written.
 *
 * @param line the line that a person edits, which for a rendered object is not its origin
 */
record ObjectPlace(ManifestLocation origin, SourceLine line) {
    /** If several documents have the key, the last one is applied last. */
    static ObjectPlace of(Bundle bundle, ObjectKey key) {
        ManifestLocation origin = bundle.entries().stream()
                .filter(entry -> entry.object().key().equals(key))
                .reduce((first, last) -> last)
                .orElseThrow()
                .origin();
        return new ObjectPlace(origin, SourceLine.in(origin.file(), origin.line()));
    }

    static ObjectPlace of(Source source, Rendering rendering, ObjectKey key) {
        ManifestLocation origin = of(rendering.bundle(), key).origin();
        return new ObjectPlace(
                origin, source.definition(new RenderedWorkload(-1, new Excerpt(origin).document(), origin)));
    }

    /** An entry for a workload that has no file of its own in the input. */
    CheckedWorkload entry(Judgement judgement) {
        return new CheckedWorkload(judgement, origin, new Trace(line, Map.of(), Map.of(), Map.of()));
    }
}
