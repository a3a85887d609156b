package io.schedlint.report.check;

import io.schedlint.advice.text.Prose;
import io.schedlint.document.json.Json;
import io.schedlint.edit.Excerpt;
import io.schedlint.edit.UnsafeEditException;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.render.SourceFix;
import io.schedlint.render.Trace;
import io.schedlint.report.JudgementText;
import io.schedlint.report.Palette;
import io.schedlint.report.SafeText;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** {@code -o text}. */
public final class TextReport {
    private TextReport() {}

    /** Prints the workloads without findings first, one line each, so that the faults end up next to the summary. */
    public static void print(CheckResult result, PrintWriter out, Palette palette) {
        JudgementText text = new JudgementText(out, palette);
        boolean started = false;
        for (CheckedWorkload workload : result.workloads()) {
            if (workload.isClean()) {
                text.heading(workload.judgement(), workload.place());
                started = true;
            }
        }
        for (CheckedWorkload workload : result.workloads()) {
            if (!workload.isClean()) {
                out.print(started ? System.lineSeparator() : "");
                describe(workload, text, palette);
                started = true;
            }
        }
        out.print(started ? System.lineSeparator() : "");
        if (result.workloads().size() > 1) {
            text.heading(result.release(), "");
            text.findings(result.release(), unused -> "");
            result.release().fixes().forEach(fix -> text.fixHeading(fix, 1));
            out.print(result.release().findings().isEmpty() ? "" : System.lineSeparator());
        }
        String others =
                result.others() == 0 ? "" : palette.dim(" (and " + Prose.count(result.others(), "other object") + ")");
        out.println(text.summary(result.judgements()) + others);
    }

    static void describe(CheckedWorkload workload, JudgementText text, Palette palette) {
        Judgement judgement = workload.judgement();
        Excerpt excerpt = new Excerpt(workload.origin());
        text.heading(judgement, workload.place());
        text.dropouts(judgement);
        text.findings(judgement, field -> workload.placeOf(field).title());
        int number = 0;
        for (Fix fix : judgement.fixes()) {
            text.fixHeading(fix, ++number);
            Trace trace = workload.trace();
            SourceFix translated = trace == null ? null : trace.fixes().get(fix);
            if (translated != null) {
                TraceText.preview(translated, palette).forEach(text::detail);
            } else if (!fix.patch().isEmpty()) {
                if (trace != null) {
                    text.detail(SafeText.line(TraceText.whyNot(
                                    Objects.requireNonNull(trace.byHand().get(fix))) + ":"));
                }
                preview(excerpt, fix, palette).forEach(text::detail);
            }
        }
    }

    private static List<String> preview(Excerpt excerpt, Fix fix, Palette palette) {
        List<String> lines = new ArrayList<>();
        try {
            List<String> diff = Diffs.preview(excerpt.change(fix.patch()), palette);
            if (!diff.isEmpty()) {
                return diff;
            }
        } catch (UnsafeEditException e) {
            lines.add(palette.dim("by hand, because " + e.getMessage() + ":"));
        }
        for (PatchOperation operation : fix.patch()) {
            String value = operation.value() == null ? "" : ": " + Json.text(Json.tree(operation.value()));
            lines.add(SafeText.line(operation.op() + " " + operation.path() + value));
        }
        return lines;
    }
}
