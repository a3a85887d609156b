package io.schedlint.report.check;

import io.schedlint.advice.text.Prose;
import io.schedlint.document.json.Json;
import io.schedlint.edit.Excerpt;
import io.schedlint.edit.UnsafeEditException;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.render.Coverage;
import io.schedlint.render.SourceFix;
import io.schedlint.render.Trace;
import io.schedlint.render.Translation;
import io.schedlint.report.JudgementText;
import io.schedlint.report.Palette;
import io.schedlint.report.SafeText;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** {@code -o text}. */
public final class TextReport {
    private TextReport() {}

    /** Prints the workloads without findings first, one line each, so that the faults end up next to the summary. */
    public static void print(CheckResult result, PrintWriter out, Palette palette) {
        JudgementText text = new JudgementText(out, palette);
        List<CheckedWorkload> clean =
                result.workloads().stream().filter(CheckedWorkload::isClean).toList();
        clean.forEach(workload -> text.heading(workload.judgement(), workload.place()));
        out.print(clean.isEmpty() ? "" : System.lineSeparator());
        printOldFaults(result, out, palette);
        for (CheckedWorkload workload : result.workloads()) {
            if (!workload.isClean() && !workload.isOldFault()) {
                describe(workload, out, palette);
                out.println();
            }
        }
        CheckResult.Base base = result.base();
        boolean isOldRelease = base != null && !base.release().isWorse();
        if (result.workloads().size() > 1 && !isOldRelease) {
            text.heading(result.release(), "");
            text.findings(result.release(), unused -> "");
            result.release().fixes().forEach(fix -> text.fixHeading(fix, 1));
            out.print(
                    result.release().findings().isEmpty() && result.affected().isEmpty() ? "" : System.lineSeparator());
        }
        List<CheckedWorkload> affected =
                result.affected().stream().filter(CheckedWorkload::isNewFault).toList();
        if (!affected.isEmpty()) {
            out.println(palette.bold("Other workloads in the cluster that these manifests make worse:"));
            out.println();
        }
        for (CheckedWorkload workload : affected) {
            describe(workload, out, palette);
            out.println();
        }
        printSummary(result, affected, text, out, palette);
    }

    private static void printOldFaults(CheckResult result, PrintWriter out, Palette palette) {
        CheckResult.Base base = result.base();
        List<CheckedWorkload> old =
                result.entries().stream().filter(CheckedWorkload::isOldFault).toList();
        if (base == null || old.isEmpty()) {
            return;
        }
        out.println(palette.bold(
                "No worse than at " + base.revision() + ", so these problems do not affect the exit status:"));
        for (CheckedWorkload entry : old) {
            Judgement judgement = entry.judgement();
            out.println("  "
                    + SafeText.line(JudgementText.name(judgement.workload()) + " " + JudgementText.outcome(judgement))
                    + "  " + palette.dim(entry.place()));
            judgement.findings().stream()
                    .limit(1)
                    .forEach(finding -> out.println("    "
                            + palette.dim(
                                    finding.message() + " [" + finding.code().title() + "]")));
        }
        out.println();
    }

    private static void printSummary(
            CheckResult result, List<CheckedWorkload> affected, JudgementText text, PrintWriter out, Palette palette) {
        Coverage coverage = result.coverage();
        if (coverage != null) {
            out.println(TraceText.coverage(coverage));
        }
        String others =
                result.others() == 0 ? "" : palette.dim(" (and " + Prose.count(result.others(), "other object") + ")");
        out.println(text.summary(result.judgements()) + others);
        if (!affected.isEmpty()) {
            out.println("Also affected in the cluster: " + text.summary(judgements(affected.stream())));
        }
        CheckResult.Base base = result.base();
        if (base != null) {
            List<Judgement> worse = judgements(Stream.concat(result.workloads().stream(), affected.stream())
                    .filter(CheckedWorkload::isNewFault));
            String none = base.release().isWorse() ? "the workloads taken together" : "nothing";
            out.println("Worse than at " + SafeText.line(base.revision()) + ": "
                    + (worse.isEmpty() ? none : text.summary(worse)));
        }
    }

    private static List<Judgement> judgements(Stream<CheckedWorkload> entries) {
        return entries.map(CheckedWorkload::judgement).toList();
    }

    static void describe(CheckedWorkload workload, PrintWriter out, Palette palette) {
        JudgementText text = new JudgementText(out, palette);
        Judgement judgement = workload.judgement();
        text.heading(judgement, workload.place());
        CheckedWorkload.Harm harm = workload.harm();
        if (harm != null) {
            out.println("  " + SafeText.line(ChangeText.cause(harm)));
        }
        text.dropouts(judgement);
        boolean hasFile = harm == null || !harm.isOutsideInput();
        text.findings(judgement, field -> hasFile ? workload.placeOf(field).title() : "");
        int number = 0;
        for (Fix fix : judgement.fixes()) {
            text.fixHeading(fix, ++number);
            edit(workload, fix, palette).forEach(text::detail);
        }
    }

    /** The lines that show how to make a fix in the input's files; none if it is not made there. */
    static List<String> edit(CheckedWorkload workload, Fix fix, Palette palette) {
        Trace trace = workload.trace();
        SourceFix translated = trace == null ? null : trace.fixes().get(fix);
        if (translated != null) {
            return TraceText.preview(translated, palette);
        }
        Translation.Failure failure = trace == null ? null : trace.byHand().get(fix);
        if (fix.patch().isEmpty() || (trace != null && failure == null)) {
            return List.of();
        }
        List<String> lines = new ArrayList<>();
        if (failure != null) {
            lines.add(SafeText.line(TraceText.whyNot(failure) + ":"));
        }
        lines.addAll(preview(new Excerpt(workload.origin()), fix, palette));
        return lines;
    }

    private static List<String> preview(Excerpt excerpt, Fix fix, Palette palette) {
        List<String> lines = new ArrayList<>();
        try {
            List<String> diff = Diffs.preview(excerpt.change(fix.patch()), palette);
            if (!diff.isEmpty()) {
                return diff;
            }
        } catch (UnsafeEditException e) {
            lines.add(palette.dim("make this change by hand, because " + e.getMessage() + ":"));
        }
        for (PatchOperation operation : fix.patch()) {
            String value = operation.value() == null ? "" : ": " + Json.text(Json.tree(operation.value()));
            lines.add(SafeText.line(operation.op() + " " + operation.path() + value));
        }
        return lines;
    }
}
