package io.schedlint.report;

import io.schedlint.advice.release.Release;
import io.schedlint.advice.text.Prose;
import io.schedlint.advice.text.ScaleUpText;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;

/** Prints the parts of a judgement as text for a terminal. */
public final class JudgementText {
    private static final String HANGING = " ".repeat(11);

    private final PrintWriter out;
    private final Palette palette;

    public JudgementText(PrintWriter out, Palette palette) {
        this.out = out;
        this.palette = palette;
    }

    /** Such as "Deployment shop/web". */
    public static String name(ObjectKey workload) {
        return workload.equals(Release.KEY)
                ? "Together, these workloads"
                : workload.kind().title() + " " + workload.namespace() + "/" + workload.name();
    }

    /** Such as "will never run (0 of 2 pods)". */
    public static String outcome(Judgement judgement) {
        String share = " (" + judgement.placed() + " of " + Prose.count(judgement.wanted(), "pod") + ")";
        return switch (judgement.verdict()) {
            case SCHEDULABLE ->
                judgement.wanted() == 0
                        ? "will create no pods"
                        : "will run (" + Prose.count(judgement.wanted(), "pod") + ")";
            case UNKNOWN -> "cannot be judged";
            case WAITS ->
                judgement.scaleUp().isEmpty()
                        ? "will wait" + share
                        : SafeText.line(ScaleUpText.promise(judgement.scaleUp()));
            case NEVER -> (judgement.placed() == 0 ? "will never run" : "will never run in full") + share;
        };
    }

    /** The findings that {@link #outcome} does not already state. Of neighbours that share a hint, only the last keeps it. */
    public static List<Finding> besidesOutcome(Judgement judgement) {
        List<Finding> findings = new ArrayList<>(judgement.findings());
        findings.removeIf(finding -> !judgement.scaleUp().isEmpty() && finding.code() == Code.AUTOSCALER);
        for (int index = 1; index < findings.size(); index++) {
            Finding before = findings.get(index - 1);
            if (before.code() == findings.get(index).code()
                    && before.hint().equals(findings.get(index).hint())) {
                findings.set(index - 1, before.withoutHint());
            }
        }
        return findings;
    }

    public static String rank(Fix fix) {
        return fix.rank().name().toLowerCase(Locale.ROOT);
    }

    /** Such as "3 workloads: 1 never, 2 schedulable", by the verdicts that are left after waivers. */
    public String summary(List<Judgement> judgements) {
        StringJoiner parts = new StringJoiner(", ", ": ", "").setEmptyValue("");
        for (Verdict verdict : List.of(Verdict.NEVER, Verdict.WAITS, Verdict.UNKNOWN, Verdict.SCHEDULABLE)) {
            int count = 0;
            for (Judgement judgement : judgements) {
                count += judgement.effectiveVerdict() == verdict ? 1 : 0;
            }
            if (count > 0) {
                parts.add(palette.of(verdict, count + " " + verdict.title()));
            }
        }
        return Prose.count(judgements.size(), "workload") + parts;
    }

    /** @param place the file and line that define the workload; empty if there are none */
    public void heading(Judgement judgement, String place) {
        out.println(palette.bold(name(judgement.workload())) + " " + palette.of(judgement.verdict(), outcome(judgement))
                + (place.isEmpty() ? "" : "  " + palette.dim(place)));
        if (judgement.schedulerMessage() != null && judgement.scaleUp().isEmpty()) {
            out.println("  " + palette.dim(judgement.schedulerMessage()));
        }
    }

    /** Prints how many nodes each filter rejected, and why. */
    public void dropouts(Judgement judgement) {
        if (judgement.dropouts().isEmpty() || !judgement.scaleUp().isEmpty()) {
            return;
        }
        int width = "rejected by filter".length();
        for (Judgement.Dropout dropout : judgement.dropouts()) {
            width = Math.max(width, dropout.filter().length());
        }
        String row = "  %7s  %-" + width + "s  %s";
        out.println();
        out.println(palette.dim(row.formatted("nodes", "rejected by filter", "reason")));
        for (Judgement.Dropout dropout : judgement.dropouts()) {
            out.println(SafeText.line(row.formatted(dropout.nodes(), dropout.filter(), dropout.reason())));
        }
    }

    /** @param placeOfField gives a field's file and line, or an empty text */
    public void findings(Judgement judgement, UnaryOperator<String> placeOfField) {
        for (Finding finding : besidesOutcome(judgement)) {
            out.println();
            String severity = finding.severity().title();
            out.println("  " + " ".repeat(7 - severity.length()) + palette.of(finding.severity(), severity) + "  "
                    + SafeText.line(finding.message()) + " "
                    + palette.dim("[" + finding.code().title() + "]"));
            if (!finding.field().isEmpty()) {
                String place = placeOfField.apply(finding.field());
                out.println(
                        HANGING + palette.dim("at " + finding.field() + (place.isEmpty() ? "" : " (" + place + ")")));
            }
            if (!finding.hint().isEmpty()) {
                out.println(HANGING + palette.bold("hint:") + " " + SafeText.line(finding.hint()));
            }
        }
        for (Finding finding : judgement.waived()) {
            out.println();
            out.println(palette.dim(
                    "   waived  " + finding.message() + " [" + finding.code().title() + "]"));
        }
    }

    /** @param number counted from 1 */
    public void fixHeading(Fix fix, int number) {
        out.println();
        out.println("    " + palette.green("fix " + number) + "  " + SafeText.line(fix.description()) + " "
                + palette.dim("[" + rank(fix) + "]"));
    }

    /** Prints a line under a finding or a fix. The caller must have escaped it with {@link SafeText}. */
    public void detail(String line) {
        out.println(HANGING + line);
    }
}
