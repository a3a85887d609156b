package io.schedlint.cli;

import io.schedlint.cli.options.StandardError;
import io.schedlint.document.InputException;
import io.schedlint.edit.FileRewriter;
import io.schedlint.edit.UnsafeEditException;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Verdict;
import io.schedlint.render.OverlayPatch;
import io.schedlint.render.Rewrite;
import io.schedlint.render.SourceFix;
import io.schedlint.render.Translation;
import io.schedlint.report.JudgementText;
import io.schedlint.report.Palette;
import io.schedlint.report.check.Diffs;
import io.schedlint.report.check.TraceText;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** {@code check --fix} for a chart or kustomization. It renders after each fix, as one value may fix many workloads. */
final class SourceFixer {
    private final boolean concedes;
    private final PrintWriter diffs;
    private final PrintWriter err;
    private final Palette palette;
    /** By file name, the original and the current text of each file that was rewritten. */
    private final Map<String, Rewrite> written = new LinkedHashMap<>();

    SourceFixer(boolean concedes, PrintWriter diffs, PrintWriter err, Palette palette) {
        this.concedes = concedes;
        this.diffs = diffs;
        this.err = err;
        this.palette = palette;
    }

    /** Applies the fixes, and returns the result of checking the fixed files. */
    RenderedCheck apply(Supplier<RenderedCheck> checker) {
        try {
            RenderedCheck check = checker.get();
            for (int index = 0; index < check.size(); index++) {
                if (check.judgement(index).effectiveVerdict() != Verdict.SCHEDULABLE && fix(check, index)) {
                    check = checker.get();
                }
            }
            return check;
        } finally {
            written.forEach((name, rewrite) -> {
                Diffs.print(name, rewrite.file().text(), rewrite.text(), diffs, palette);
                diffs.println();
            });
            diffs.flush();
        }
    }

    private boolean fix(RenderedCheck check, int index) {
        String name = JudgementText.name(check.judgement(index).workload());
        List<Fix> edits = check.judgement(index).fixes().stream()
                .filter(fix -> !fix.patch().isEmpty())
                .sorted(Comparator.comparing(Fix::rank))
                .toList();
        if (edits.isEmpty()) {
            return refuse(name, "schedlint found no change to the manifest that makes it run");
        }
        if (edits.get(0).rank() == Fix.Rank.CONCESSION && !concedes) {
            return refuse(name, "the fix gives something up, so it is applied only with --allow-concessions");
        }
        String why = "";
        for (Fix fix : edits) {
            if (concedes || fix.rank() != Fix.Rank.CONCESSION) {
                Translation translation = check.tracer().translate(index, fix);
                if (translation instanceof SourceFix found) {
                    return write(name, fix, found);
                }
                why = why.isEmpty() ? TraceText.whyNot((Translation.Failure) translation) : why;
            }
        }
        return refuse(name, why);
    }

    private boolean write(String name, Fix fix, SourceFix translated) {
        OverlayPatch patch = translated.overlayPatch();
        if (patch != null) {
            refuse(name, TraceText.instruction(translated, patch) + ":");
            TraceText.lines(patch).forEach(diffs::println);
            diffs.println();
            diffs.flush();
            return false;
        }
        String instead =
                TraceText.flags(translated).isEmpty() ? "" : "; instead, run Helm with " + TraceText.flags(translated);
        if (translated.rewrites().isEmpty() || !translated.whyNoRewrites().isEmpty()) {
            return refuse(name, translated.whyNoRewrites() + instead);
        }
        for (Rewrite rewrite : translated.rewrites()) {
            Path path = rewrite.file().path();
            if (path == null || !Files.isWritable(path)) {
                return refuse(
                        name, rewrite.file().name() + (path == null ? " is not a file" : " is read-only") + instead);
            }
        }
        for (Rewrite rewrite : translated.rewrites()) {
            String file = rewrite.file().name();
            try {
                FileRewriter.write(
                        Objects.requireNonNull(rewrite.file().path()),
                        rewrite.file().text(),
                        rewrite.text());
            } catch (UnsafeEditException e) {
                StandardError.print(err, "left " + file + " unchanged: " + e.getMessage());
                // Another file of this fix may have been written.
                return true;
            } catch (IOException e) {
                throw InputException.cannot("rewrite " + file, e);
            }
            written.merge(file, rewrite, (first, last) -> new Rewrite(first.file(), last.text()));
        }
        StandardError.print(
                err,
                "fixed " + name + ": " + fix.description()
                        + (translated.alsoChanges().isEmpty() ? "" : "; " + TraceText.reach(translated)));
        return true;
    }

    private boolean refuse(String name, String why) {
        StandardError.print(err, "did not fix " + name + ": " + why);
        return false;
    }
}
