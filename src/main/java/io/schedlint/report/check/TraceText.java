package io.schedlint.report.check;

import io.schedlint.advice.text.Prose;
import io.schedlint.model.result.Judgement;
import io.schedlint.render.Coverage;
import io.schedlint.render.OverlayPatch;
import io.schedlint.render.Rewrite;
import io.schedlint.render.SourceFix;
import io.schedlint.render.Translation;
import io.schedlint.report.JudgementText;
import io.schedlint.report.Palette;
import io.schedlint.report.SafeText;
import io.schedlint.report.ShellWords;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Describes a fix to a Helm chart or a kustomization as text. */
public final class TraceText {
    private static final int WIDEST = 100;

    private TraceText() {}

    /** One sentence on how much of a GitOps repository was judged. */
    public static String coverage(Coverage coverage) {
        List<String> rest = new ArrayList<>();
        if (coverage.notRendered() > 0) {
            rest.add(coverage.notRendered() + " could not be rendered in full");
        }
        if (coverage.suspended() > 0) {
            rest.add(coverage.suspended() + " " + Prose.is(coverage.suspended()) + " suspended");
        }
        if (coverage.otherClusters() > 0) {
            rest.add(coverage.otherClusters() + " " + Prose.is(coverage.otherClusters()) + " for another cluster");
        }
        int all = coverage.rendered() + coverage.notRendered() + coverage.suspended() + coverage.otherClusters();
        return "Judged %s of %s Kustomizations, HelmReleases and Applications%s."
                .formatted(coverage.rendered(), all, rest.isEmpty() ? "" : "; " + Prose.list(rest));
    }

    /** Helm's flags, ready to paste; empty if it has none. */
    public static String flags(SourceFix fix) {
        return each(fix).collect(Collectors.joining(" "));
    }

    /** Names the other workloads that a fix also changes. */
    public static String reach(SourceFix fix) {
        List<String> others = alsoChanged(fix);
        return "this also changes "
                + (others.size() > 2
                        ? others.get(0) + " and " + (others.size() - 1) + " other workloads"
                        : String.join(" and ", others));
    }

    static List<String> alsoChanged(SourceFix fix) {
        return fix.alsoChanges().stream().map(JudgementText::name).toList();
    }

    /** Says why a fix could not be made in the chart or the kustomization. */
    public static String whyNot(Translation.Failure failure) {
        if (failure instanceof Translation.NoValue none) {
            return "schedlint found no chart value that makes this change, so edit " + none.template();
        }
        if (failure instanceof Translation.NeedsReleaseName) {
            return "the chart value that makes this change contains the Helm release's name, so pass --release";
        }
        if (failure instanceof Translation.NoEdit none) {
            return "neither an edit of a file in %s nor a new patch in %s makes this change to the built manifest"
                    .formatted(none.folder(), none.kustomization());
        }
        if (failure instanceof Translation.NoEditInRepository none) {
            return "schedlint found no edit of " + none.file()
                    + " or of its values and patches that makes this change, so it is shown for the rendered manifest";
        }
        if (failure instanceof Translation.TooManyTrials) {
            return "the repository has more problems than schedlint traces to their source files in one run, so this change is shown for the rendered manifest";
        }
        String opening = "when the input is rendered again with this change, ";
        if (failure instanceof Translation.DoesNotRun stuck) {
            Judgement judgement = stuck.judgement();
            return "this change is not enough by itself: with it, " + JudgementText.name(judgement.workload()) + " "
                    + JudgementText.outcome(judgement);
        }
        return opening
                + (failure instanceof Translation.InvalidOutput invalid
                        ? invalid.error()
                        : "it produces a different set of workloads");
    }

    /** Says why a fix is a patch for the user to add, and where it goes. */
    public static String instruction(SourceFix fix, OverlayPatch patch) {
        return fix.whyNoRewrites() + ", so add this patch "
                + (patch.extendsList() ? "at the end of patches in " : "to ") + patch.file();
    }

    public static List<String> lines(OverlayPatch patch) {
        return patch.text().lines().map(SafeText::line).toList();
    }

    static List<String> preview(SourceFix fix, Palette palette) {
        List<String> lines = new ArrayList<>();
        String flags = flags(fix);
        if (flags.length() > WIDEST) {
            List<String> apart = each(fix).toList();
            for (int index = 0; index < apart.size(); index++) {
                lines.add(palette.bold(apart.get(index) + (index < apart.size() - 1 ? " \\" : "")));
            }
        } else if (!flags.isEmpty()) {
            lines.add(palette.bold(flags));
        }
        for (Rewrite rewrite : fix.rewrites()) {
            lines.addAll(Diffs.preview(rewrite, palette));
        }
        OverlayPatch patch = fix.overlayPatch();
        if (patch != null) {
            lines.add(SafeText.line(instruction(fix, patch) + ":"));
            lines.addAll(lines(patch));
        }
        if (!fix.alsoChanges().isEmpty()) {
            lines.add(SafeText.line(reach(fix)));
        }
        return lines;
    }

    private static Stream<String> each(SourceFix fix) {
        return Stream.concat(
                fix.helmSet().stream().map(value -> "--set " + ShellWords.quoted(value)),
                fix.helmSetJson().stream().map(value -> "--set-json " + ShellWords.quoted(value)));
    }
}
