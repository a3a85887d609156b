package io.schedlint.report.check;

import io.schedlint.advice.release.Release;
import io.schedlint.advice.text.Prose;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.result.Verdict;
import io.schedlint.render.Coverage;
import io.schedlint.render.SourceLine;
import io.schedlint.report.JudgementText;
import io.schedlint.report.Palette;
import io.schedlint.report.UnreadableKindEffects;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** {@code -o markdown}: a comment for a pull request. It has the result, then what got worse, and the rest folded away. */
public final class MarkdownReport {
    /** GitHub takes 65,536 characters. The rest is for a heading that a CI job adds. */
    static final int MOST_BYTES = 60_000;

    /** Kept free until the end, for the folds and for the lines that count what was left out. */
    private static final int RESERVE = 1_500;

    private static final int MOST_FINDINGS = 5;
    private static final int MOST_DIFF_LINES = 40;

    private final CheckResult result;
    private final Predicate<Judgement> fails;
    private final StringBuilder text = new StringBuilder();
    private int room = MOST_BYTES - RESERVE;

    private MarkdownReport(CheckResult result, Predicate<Judgement> fails) {
        this.result = result;
        this.fails = fails;
    }

    public static void print(CheckResult result, Predicate<Judgement> fails, PrintWriter out) {
        out.print(new MarkdownReport(result, fails).write());
    }

    private String write() {
        List<CheckedWorkload> faults = new ArrayList<>();
        List<CheckedWorkload> old = new ArrayList<>();
        List<CheckedWorkload> rest = new ArrayList<>();
        for (CheckedWorkload entry : result.entries()) {
            (needsNoAttention(entry) ? rest : entry.isNewFault() ? faults : entry.isOldFault() ? old : rest).add(entry);
        }
        faults.sort(Comparator.comparing(CheckedWorkload::judgement, BaseComparison.SEVERITY.reversed()));
        add(headline(faults, old) + "\n");
        Coverage coverage = result.coverage();
        if (coverage != null) {
            add("\n" + TraceText.coverage(coverage) + "\n");
        }
        UnreadableKindEffects.describe(result.unreadable())
                .forEach(gap -> add("\nNote: " + MarkdownText.sentence(gap) + ".\n"));
        addAll(faults, this::inFull);
        fold(Prose.count(old.size(), "problem") + " that this change did not cause", old);
        fold(Prose.count(rest.size(), "workload") + " without a problem", rest);
        return text.toString();
    }

    /** A typo looks just like a wait for nodes that are not promised, so a new wait of that kind is shown in full. */
    private boolean needsNoAttention(CheckedWorkload entry) {
        Judgement judgement = entry.judgement();
        boolean isCertain = !judgement.scaleUp().isEmpty() || judgement.waitsItsTurn();
        return judgement.waitsRoutinely() && !fails.test(judgement) && (isCertain || !entry.isNewFault());
    }

    private String headline(List<CheckedWorkload> faults, List<CheckedWorkload> old) {
        List<Judgement> workloads = workloadsAmong(faults);
        boolean failed = result.counted().stream().anyMatch(fails);
        StringBuilder line = new StringBuilder(failed ? "**schedlint failed:** " : "**schedlint passed:** ");
        String counted = workloads.isEmpty() ? "no workload" : Prose.count(workloads.size(), "workload");
        line.append(
                result.base() != null
                        ? "this change makes " + counted + " worse"
                        : "it found a problem with " + counted);
        Map<Verdict, Long> byVerdict = workloads.stream()
                .collect(Collectors.groupingBy(Judgement::effectiveVerdict, LinkedHashMap::new, Collectors.counting()));
        StringJoiner verdicts = new StringJoiner(", ", " (", ")").setEmptyValue("");
        byVerdict.forEach((verdict, count) -> verdicts.add(count + " " + verdict.title()));
        line.append(verdicts)
                .append(workloads.size() < faults.size() ? ", and the workloads do not fit together." : ".");
        if (!failed && !faults.isEmpty()) {
            line.append(" That is not bad enough for this `--fail-on` level.");
        }
        long unjudged = workloadsAmong(old).stream()
                .filter(judgement -> judgement.effectiveVerdict() == Verdict.UNKNOWN)
                .count();
        return line
                + (unjudged == 0
                        ? ""
                        : " " + Prose.count(unjudged, "workload")
                                + " could not be judged, with or without this change.");
    }

    private static List<Judgement> workloadsAmong(List<CheckedWorkload> entries) {
        return entries.stream()
                .map(CheckedWorkload::judgement)
                .filter(judgement -> !judgement.workload().equals(Release.KEY))
                .toList();
    }

    private String inFull(CheckedWorkload entry) {
        Judgement judgement = entry.judgement();
        StringBuilder section = new StringBuilder("\n### " + title(judgement) + "\n\n");
        item(section, "Where", MarkdownText.code(entry.lead().title()));
        CheckedWorkload.Harm harm = entry.harm();
        if (harm != null) {
            item(section, "When", MarkdownText.sentence(ChangeText.cause(harm)));
        }
        CheckResult.Base base = result.base();
        BaseComparison comparison = entry.base();
        if (base != null && comparison != null) {
            item(section, "Before", MarkdownText.sentence(ChangeText.earlier(judgement, comparison, base.revision())));
        }
        judgement.findings().stream().limit(MOST_FINDINGS).forEach(finding -> {
            SourceLine place = entry.placeOf(finding.field());
            item(
                    section,
                    finding.severity() == Severity.NOTE ? "Note" : "Cause",
                    finding(finding) + (place.equals(entry.lead()) ? "" : " at " + MarkdownText.code(place.title())));
        });
        if (judgement.findings().size() > MOST_FINDINGS) {
            section.append("- Further findings: " + (judgement.findings().size() - MOST_FINDINGS) + "\n");
        }
        for (Fix fix : judgement.fixes()) {
            boolean isFirst = fix.equals(judgement.fixes().get(0));
            item(
                    section,
                    isFirst ? "Fix" : "Or",
                    MarkdownText.sentence(fix.description()) + " (" + JudgementText.rank(fix) + ")");
            List<String> edit = isFirst ? TextReport.edit(entry, fix, Palette.PLAIN) : List.of();
            String block = MarkdownText.block("diff", edit);
            if (!edit.isEmpty() && edit.size() <= MOST_DIFF_LINES && block.length() < MOST_BYTES / 10) {
                section.append("\n").append(block).append("\n");
            }
        }
        return section.toString();
    }

    private static void item(StringBuilder section, String label, String markdown) {
        section.append("- **").append(label).append(":** ").append(markdown).append("\n");
    }

    private static String inBrief(CheckedWorkload entry) {
        Judgement judgement = entry.judgement();
        boolean isExplained = !judgement.findings().isEmpty() && !judgement.waitsRoutinely();
        return "- " + title(judgement) + " at " + MarkdownText.code(entry.lead().title())
                + (isExplained ? ": " + finding(judgement.findings().get(0)) : "") + "\n";
    }

    private static String title(Judgement judgement) {
        ObjectKey key = judgement.workload();
        return (key.equals(Release.KEY) ? JudgementText.name(key) : MarkdownText.code(ChangeText.name(key))) + " "
                + MarkdownText.sentence(JudgementText.outcome(judgement));
    }

    private static String finding(Finding finding) {
        return MarkdownText.sentence(finding.message())
                + (finding.hint().isEmpty() ? "" : "; " + MarkdownText.sentence(finding.hint()))
                + " (" + MarkdownText.code(finding.code().title()) + ")";
    }

    private void fold(String summary, List<CheckedWorkload> entries) {
        if (!entries.isEmpty()) {
            text.append("\n<details><summary>").append(summary).append("</summary>\n\n");
            addAll(entries, MarkdownReport::inBrief);
            text.append("\n</details>\n");
        }
    }

    /** Adds whole entries for as long as they fit, and counts the others. */
    private void addAll(List<CheckedWorkload> entries, Function<CheckedWorkload, String> format) {
        int shown = 0;
        while (shown < entries.size() && add(format.apply(entries.get(shown)))) {
            shown++;
        }
        if (shown < entries.size()) {
            text.append("\nThis comment has no room for %d more. Run the check with `-o text` to see all.\n"
                    .formatted(entries.size() - shown));
        }
    }

    private boolean add(String markdown) {
        int bytes = markdown.getBytes(StandardCharsets.UTF_8).length;
        if (bytes > room) {
            return false;
        }
        room -= bytes;
        text.append(markdown);
        return true;
    }
}
