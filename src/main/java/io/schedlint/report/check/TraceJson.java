package io.schedlint.report.check;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Json;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.render.Coverage;
import io.schedlint.render.OverlayPatch;
import io.schedlint.render.Rewrite;
import io.schedlint.render.SourceFix;
import io.schedlint.render.SourceLine;
import io.schedlint.render.Trace;
import java.util.List;

/** What {@code --chart} and {@code -k} add to a workload's entry in {@code -o json}. */
final class TraceJson {
    private TraceJson() {}

    static ObjectNode coverage(Coverage coverage) {
        return Json.NODES
                .objectNode()
                .put("rendered", coverage.rendered())
                .put("notRendered", coverage.notRendered())
                .put("suspended", coverage.suspended())
                .put("otherClusters", coverage.otherClusters());
    }

    /** Returns the entry. */
    static ObjectNode add(CheckedWorkload workload, ObjectNode entry) {
        Trace trace = workload.trace();
        if (trace == null) {
            return entry;
        }
        Judgement judgement = workload.judgement();
        for (String list : List.of("findings", "waived")) {
            entry.path(list).forEach(finding -> {
                SourceLine place = workload.placeOf(finding.path("field").asText());
                ObjectNode source = finding.withObjectProperty("source")
                        .put("file", place.file())
                        .put("line", place.line());
                if (!place.value().isEmpty()) {
                    source.put("value", place.value());
                }
            });
        }
        for (int index = 0; index < judgement.fixes().size(); index++) {
            Fix fix = judgement.fixes().get(index);
            ObjectNode written = entry.withObject("/fixes/" + index);
            SourceFix translated = trace.fixes().get(fix);
            if (translated != null) {
                add(translated, written);
            } else if (trace.byHand().containsKey(fix)) {
                written.put("byHand", TraceText.whyNot(trace.byHand().get(fix)));
            }
        }
        return entry;
    }

    private static void add(SourceFix fix, ObjectNode written) {
        if (!fix.helmSet().isEmpty()) {
            written.set("helmSet", Json.tree(fix.helmSet()));
        }
        if (!fix.helmSetJson().isEmpty()) {
            written.set("helmSetJson", Json.tree(fix.helmSetJson()));
        }
        OverlayPatch patch = fix.overlayPatch();
        if (patch != null) {
            written.put("byHand", TraceText.instruction(fix, patch));
            written.putObject("overlayPatch").put("file", patch.file()).put("text", patch.text());
        }
        if (!fix.alsoChanges().isEmpty()) {
            written.set("alsoChanges", Json.tree(TraceText.alsoChanged(fix)));
        }
        for (Rewrite rewrite : fix.rewrites()) {
            written.withArrayProperty("edits")
                    .addObject()
                    .put("file", rewrite.file().name())
                    .put("diff", Diffs.text(rewrite));
        }
    }
}
