package io.schedlint.webhook;

import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.report.JudgementText;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/**
 * A judgement as the lines that the person applying reads: the verdict, each finding, the best fix.
 *
 * <pre>
 * Deployment web will never run (0 of 2 pods): 0/6 nodes are available: 6 node(s) had untolerated taint(s).
 * every node is tainted dedicated=gpu:NoSchedule [taint]
 * fix: tolerate dedicated=gpu:NoSchedule
 * </pre>
 */
public final class AdmissionWarnings {
    private static final int NAME_LENGTH = 63;

    private AdmissionWarnings() {}

    /** Returns no lines if there is no finding. The size limit for warnings always leaves space for one more line. */
    public static List<String> lines(Judgement judgement) {
        if (judgement.findings().isEmpty()) {
            return List.of();
        }
        boolean runs = judgement.effectiveVerdict() == Verdict.SCHEDULABLE;
        List<String> lines = new ArrayList<>();
        List<String> ending = List.of();
        if (!runs) {
            lines.addAll(WarningText.wrap(headline(judgement), "", ""));
            if (!judgement.fixes().isEmpty()) {
                ending = fixLines(judgement.fixes());
            } else if (judgement.cutShort() && judgement.verdict() != Verdict.UNKNOWN) {
                ending = List.of("time ran out before a fix was found; run schedlint check, which has more time");
            }
        }
        int room = WarningText.BUDGET - WarningText.length(lines) - WarningText.length(ending) - 2 * WarningText.WIDTH;
        boolean showsFix = !runs && !judgement.fixes().isEmpty();
        List<Finding> findings = JudgementText.besidesOutcome(judgement).stream()
                .map(finding -> showsFix && finding.isHintInFix() ? finding.withoutHint() : finding)
                .toList();
        // With no headline, nothing else would say which object of a bundle a note is about.
        addFindings(lines, runs ? subject(judgement) + ": " : "", findings, room);
        lines.addAll(ending);
        return lines;
    }

    private static void addFindings(List<String> lines, String prefix, List<Finding> findings, int room) {
        List<List<String>> shown = new ArrayList<>();
        List<Finding> omitted = new ArrayList<>();
        int left = room;
        Set<Code> seen = EnumSet.noneOf(Code.class);
        // If space is short, the first finding of each code takes priority over a second finding of any code.
        for (Finding finding : findings) {
            List<String> wrapped = seen.add(finding.code()) ? wrap(prefix, finding, left) : List.of();
            left -= WarningText.length(wrapped);
            shown.add(wrapped);
        }
        for (int i = 0; i < findings.size(); i++) {
            List<String> wrapped = shown.get(i);
            if (wrapped.isEmpty()) {
                wrapped = omitted.isEmpty() ? wrap(prefix, findings.get(i), left) : List.of();
                left -= WarningText.length(wrapped);
            }
            if (wrapped.isEmpty()) {
                omitted.add(findings.get(i));
            }
            lines.addAll(wrapped);
        }
        if (!omitted.isEmpty()) {
            String more = "and " + omitted.size() + " more, which schedlint check shows: " + codes(omitted);
            lines.add(WarningText.shorten(more, WarningText.WIDTH));
        }
    }

    /** Returns no lines if the finding needs more than {@code room} characters. */
    private static List<String> wrap(String prefix, Finding finding, int room) {
        List<String> lines = WarningText.wrap(
                prefix + finding.message(),
                finding.hint(),
                " [" + finding.code().title() + "]");
        return WarningText.length(lines) <= room ? lines : List.of();
    }

    private static String headline(Judgement judgement) {
        Judgement afterWaivers = judgement.with(judgement.effectiveVerdict(), List.of());
        String verdict = subject(judgement) + " " + JudgementText.outcome(afterWaivers);
        return judgement.schedulerMessage() == null || !judgement.scaleUp().isEmpty()
                ? verdict
                : verdict + ": " + judgement.schedulerMessage();
    }

    private static String subject(Judgement judgement) {
        return judgement.workload().kind().title() + " "
                + WarningText.shorten(judgement.workload().name(), NAME_LENGTH);
    }

    /** Lists each code once, separated by commas, as the ignore annotation takes them. */
    public static String codes(List<Finding> findings) {
        StringJoiner codes = new StringJoiner(",");
        Set<Code> seen = EnumSet.noneOf(Code.class);
        for (Finding finding : findings) {
            if (seen.add(finding.code())) {
                codes.add(finding.code().title());
            }
        }
        return codes.toString();
    }

    /** The alternative gets a line of its own, so that it is not read as a further step. */
    private static List<String> fixLines(List<Fix> fixes) {
        List<String> lines =
                new ArrayList<>(WarningText.wrap("fix: " + fixes.get(0).description(), "", ""));
        if (fixes.size() > 1) {
            lines.addAll(WarningText.wrap("or instead: " + fixes.get(1).description(), "", ""));
        }
        return lines;
    }
}
