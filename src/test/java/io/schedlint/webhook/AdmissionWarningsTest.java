package io.schedlint.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.result.Verdict;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdmissionWarningsTest {
    private static final String FIT_ERROR = "0/6 nodes are available: 6 node(s) had untolerated taint(s).";
    private static final Finding TAINT = finding(Code.TAINT, Severity.ERROR, "every node is tainted", "tolerate it");

    private static Finding finding(Code code, Severity severity, String message, String hint) {
        return new Finding(code, severity, "spec", message, hint);
    }

    private static Judgement judgement(
            Verdict verdict, int placed, int wanted, String fitError, List<Finding> findings) {
        ObjectKey web = new ObjectKey(Kind.DEPLOYMENT, "shop", "web");
        return new Judgement(
                web, verdict, wanted, placed, fitError, List.of(), findings, List.of(), List.of(), false, false);
    }

    private static Judgement never(List<Finding> findings) {
        return judgement(Verdict.NEVER, 0, 2, FIT_ERROR, findings)
                .withFixes(List.of(new Fix("add the toleration", Fix.Rank.SUPPLY, List.of())));
    }

    @Test
    void theVerdictComesFirstAndTheBestFixLast() {
        assertThat(AdmissionWarnings.lines(never(List.of(TAINT))))
                .containsExactly(
                        "Deployment web will never run (0 of 2 pods): " + FIT_ERROR,
                        "every node is tainted; tolerate it [taint]",
                        "fix: add the toleration");
    }

    @ParameterizedTest
    @CsvSource({
        "NEVER, 0, 1, Deployment web will never run (0 of 1 pod)",
        "NEVER, 2, 3, Deployment web will never run in full (2 of 3 pods)",
        "WAITS, 0, 3, Deployment web will wait (0 of 3 pods)",
        "WAITS, 1, 3, Deployment web will wait (1 of 3 pods)",
        "UNKNOWN, 0, 3, Deployment web cannot be judged"
    })
    void theFirstLineNamesTheVerdict(Verdict verdict, int placed, int wanted, String line) {
        assertThat(AdmissionWarnings.lines(judgement(verdict, placed, wanted, null, List.of(TAINT))))
                .first()
                .isEqualTo(line);
    }

    @Test
    void noFindingIsNoOutput() {
        assertThat(AdmissionWarnings.lines(judgement(Verdict.SCHEDULABLE, 2, 2, null, List.of())))
                .isEmpty();
    }

    @Test
    void aWorkloadThatRunsGetsOnlyItsNotes() {
        Finding note = finding(Code.UNIT_SLIP, Severity.NOTE, "256m is a quarter of a byte", "write 256Mi");
        assertThat(AdmissionWarnings.lines(judgement(Verdict.SCHEDULABLE, 2, 2, null, List.of(note))))
                .containsExactly("Deployment web: 256m is a quarter of a byte; write 256Mi [unit-slip]");
    }

    @Test
    void aLongFindingWrapsAtItsHintAndLosesNothing() {
        String message = "word ".repeat(40).strip();
        String hint = "more ".repeat(20).strip();
        assertThat(AdmissionWarnings.lines(never(List.of(finding(Code.TAINT, Severity.ERROR, message, hint)))))
                .containsSequence(message + ";", "... " + hint + " [taint]");
    }

    @Test
    void aLongFitErrorWrapsBetweenItsItems() {
        String fitError = "0/9 nodes are available: " + "1 node(s) had some reason, ".repeat(12) + "1 Too many pods.";
        List<String> lines = AdmissionWarnings.lines(judgement(Verdict.WAITS, 0, 1, fitError, List.of(TAINT)));
        assertThat(lines.get(0)).endsWith("reason,");
        assertThat(lines.get(0) + lines.get(1).substring("...".length())).endsWith(fitError);
    }

    @Test
    void manyFindingsOfOneCodeDoNotCrowdOutAnother() {
        List<Finding> findings = new ArrayList<>();
        IntStream.range(0, 5000)
                .forEach(i -> findings.add(finding(Code.SELECTOR_KEY, Severity.ERROR, "no node has key-" + i, "")));
        findings.add(TAINT);
        List<String> lines = AdmissionWarnings.lines(never(findings));
        int untold = 5000 - (lines.size() - 4);
        assertThat(lines)
                .endsWith(
                        "every node is tainted; tolerate it [taint]",
                        "and " + untold + " more, which schedlint check shows: selector-key",
                        "fix: add the toleration");
    }

    @Property(tries = 200, seed = "1")
    void anyTextSurvivesTheApiServer(@ForAll @Size(min = 2, max = 30) List<@StringLength(max = 1500) String> texts) {
        List<Finding> findings = IntStream.range(1, texts.size())
                .mapToObj(i -> finding(Code.values()[i], Severity.ERROR, texts.get(i - 1), texts.get(i)))
                .toList();
        Fix fix = new Fix(texts.get(1), Fix.Rank.REPAIR, List.of());
        List<String> lines = AdmissionWarnings.lines(
                judgement(Verdict.NEVER, 0, 1, texts.get(0), findings).withFixes(List.of(fix)));
        assertThat(lines).first().asString().startsWith("Deployment web will never run (0 of 1 pod):");
        assertThat(lines).anyMatch(line -> line.startsWith("fix:"));
        // Each finding is either shown, and then ends with its code, or counted in the line about the rest.
        long shown = findings.stream()
                .filter(finding -> lines.stream()
                        .anyMatch(line -> line.endsWith(" [" + finding.code().title() + "]")))
                .count();
        if (shown < findings.size()) {
            assertThat(lines).anyMatch(line -> line.startsWith("and " + (findings.size() - shown) + " more, "));
        }
        assertThat(lines).allSatisfy(line -> {
            assertThat("Warning: " + line).hasSizeLessThan(256).doesNotContainPattern("\\p{Cc}");
            assertThat(StandardCharsets.UTF_8.newEncoder().canEncode(line)).isTrue();
        });
        assertThat(String.join("", lines)).hasSizeLessThan(4096);
    }
}
