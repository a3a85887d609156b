package io.schedlint.report.audit;

import io.schedlint.audit.FaultGroup;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Severity;
import io.schedlint.model.result.Verdict;
import io.schedlint.report.JudgementText;
import io.schedlint.report.Palette;
import io.schedlint.report.SafeText;
import io.schedlint.workloads.Fault;
import java.io.PrintWriter;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Prints faults grouped by cause, one line for each. */
final class FaultText {
    private static final int MOST_ROWS_PER_CAUSE = 50;
    private static final int WIDEST_NAME = 60;

    private final PrintWriter out;
    private final Palette palette;

    FaultText(PrintWriter out, Palette palette) {
        this.out = out;
        this.palette = palette;
    }

    void print(List<Fault> faults, Function<Fault, String> state) {
        for (FaultGroup cause : FaultGroup.group(faults)) {
            out.println();
            out.println(palette.bold(cause.summary()) + " "
                    + palette.dim("[" + cause.code().title() + "]"));
            List<Fault> shown =
                    cause.faults().subList(0, Math.min(cause.faults().size(), MOST_ROWS_PER_CAUSE));
            int width = Math.min(
                    WIDEST_NAME,
                    shown.stream()
                            .mapToInt(fault -> fault.name().toString().length())
                            .max()
                            .orElse(1));
            Set<String> hints = new LinkedHashSet<>();
            for (Fault fault : shown) {
                out.println("  "
                        + palette.of(
                                fault.verdict(),
                                "%-7s".formatted(fault.verdict().title())) + "  "
                        + SafeText.line(("%-" + width + "s  %s; %s would be scheduled")
                                .formatted(fault.name(), state.apply(fault), Phrases.share(fault.judgement()))));
                details(fault, cause);
                Finding main = fault.mainFinding();
                hints.add(main == null ? "" : main.hint());
            }
            if (shown.size() < cause.faults().size()) {
                out.println(palette.dim(
                        "  and " + (cause.faults().size() - shown.size()) + " more; use -o json to list them all"));
            }
            hints.stream()
                    .filter(hint -> !hint.isEmpty())
                    .limit(2)
                    .forEach(hint -> out.println("  " + palette.cyan("hint") + "     " + SafeText.line(hint)));
        }
    }

    private void details(Fault fault, FaultGroup cause) {
        JudgementText text = new JudgementText(out, palette);
        for (Finding finding : fault.judgement().findings()) {
            if (finding.severity() != Severity.NOTE && !finding.message().equals(cause.summary())) {
                text.detail(palette.dim(finding.message()
                        + (finding.code() == cause.code()
                                ? ""
                                : " [" + finding.code().title() + "]")));
            }
        }
        if (fault.verdict() == Verdict.UNKNOWN && !fault.recorded().isEmpty()) {
            text.detail(palette.dim("recorded: " + fault.recorded()));
        }
    }
}
