package io.schedlint.cli;

import io.schedlint.cli.options.StandardError;
import io.schedlint.document.InputException;
import io.schedlint.edit.Excerpt;
import io.schedlint.edit.FileRewriter;
import io.schedlint.edit.NamedPaths;
import io.schedlint.edit.UnsafeEditException;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.report.JudgementText;
import io.schedlint.report.Palette;
import io.schedlint.report.ShellWords;
import io.schedlint.report.check.CheckedWorkload;
import io.schedlint.report.check.Diffs;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code check --fix}: picks a fix for each workload, and puts it into the file or prints it. */
final class Fixer {
    private final NamedPaths named;
    private final boolean concedes;
    private final PrintWriter diffs;
    private final PrintWriter err;
    private final Palette palette;

    Fixer(NamedPaths named, boolean concedes, PrintWriter diffs, PrintWriter err, Palette palette) {
        this.named = named;
        this.concedes = concedes;
        this.diffs = diffs;
        this.err = err;
        this.palette = palette;
    }

    /** Returns the new text of each file that it rewrote. */
    Map<ManifestFile, String> apply(List<CheckedWorkload> workloads) {
        Map<ManifestFile, List<CheckedWorkload>> byFile = new LinkedHashMap<>();
        for (CheckedWorkload workload : workloads) {
            byFile.computeIfAbsent(workload.origin().file(), unused -> new ArrayList<>())
                    .add(workload);
        }
        Map<ManifestFile, String> rewritten = new HashMap<>();
        byFile.forEach((file, own) -> {
            try {
                String text = fixFile(file, own);
                if (text != null) {
                    rewritten.put(file, text);
                }
            } catch (UnsafeEditException e) {
                StandardError.print(err, "left " + file.name() + " unchanged: " + e.getMessage());
            } catch (IOException e) {
                throw InputException.cannot("rewrite " + file.name(), e);
            }
        });
        return rewritten;
    }

    private @Nullable String fixFile(ManifestFile file, List<CheckedWorkload> workloads)
            throws IOException, UnsafeEditException {
        List<Excerpt.Change> changes = new ArrayList<>();
        List<String> descriptions = new ArrayList<>();
        boolean rendered = false;
        for (CheckedWorkload workload : workloads) {
            rendered |= !workload.origin().template().isEmpty();
            Fix fix = choose(workload);
            try {
                if (fix != null) {
                    changes.add(new Excerpt(workload.origin()).change(fix.patch()));
                    descriptions.add(name(workload) + ": " + fix.description());
                }
            } catch (UnsafeEditException e) {
                StandardError.print(err, "did not fix " + name(workload) + ": " + e.getMessage());
            }
        }
        if (changes.isEmpty()) {
            return null;
        }
        String text = FileRewriter.edited(file, changes);
        String whyNoRewrites = whyNoRewrites(file, rendered);
        Path path = whyNoRewrites.isEmpty() ? file.path() : null;
        if (path != null) {
            FileRewriter.write(path, file.text(), text);
        }
        Diffs.print(file.name(), file.text(), text, diffs, palette);
        diffs.println();
        diffs.flush();
        descriptions.forEach(
                description -> StandardError.print(err, (path == null ? "the diff fixes " : "fixed ") + description));
        if (path == null) {
            StandardError.print(err, "did not rewrite " + file.name() + ": " + whyNoRewrites);
        }
        return path == null ? null : text;
    }

    /** Says why the file must not be rewritten; empty if it may be. */
    private String whyNoRewrites(ManifestFile file, boolean rendered) {
        Path path = file.path();
        if (rendered) {
            return "make the change in the chart or its values; check --chart shows where";
        }
        if (path == null) {
            return "make the change at its source";
        }
        return named.contain(path)
                ? ""
                : "a symbolic link leads out of the folder that you named; to change the file that it points to, use -f "
                        + ShellWords.quoted(NamedPaths.real(path).toString());
    }

    private @Nullable Fix choose(CheckedWorkload workload) {
        Judgement judgement = workload.judgement();
        if (judgement.effectiveVerdict() == Verdict.SCHEDULABLE) {
            return null;
        }
        Fix best = judgement.fixes().stream()
                .filter(fix -> !fix.patch().isEmpty())
                .min(Comparator.comparing(Fix::rank))
                .orElse(null);
        if (best == null) {
            StandardError.print(
                    err,
                    "did not fix " + name(workload) + ": schedlint found no change to the manifest that makes it run");
        } else if (best.rank() == Fix.Rank.CONCESSION && !concedes) {
            StandardError.print(
                    err,
                    "did not fix " + name(workload)
                            + ": the fix gives something up, so it is applied only with --allow-concessions");
            return null;
        }
        return best;
    }

    private static String name(CheckedWorkload workload) {
        return JudgementText.name(workload.judgement().workload()) + " at " + workload.place();
    }
}
