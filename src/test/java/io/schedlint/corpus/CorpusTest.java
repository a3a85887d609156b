package io.schedlint.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.result.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CorpusTest {
    private static final Map<String, Pin> PINS = Pin.all();

    /** Pinned to {@code never}, but the engine's bound does not fall short for them. A better bound empties this list. */
    private static final Set<String> UNPROVED = Set.of(
            "volume-attach-limit-stops-the-third",
            "volume-shared-by-replicas-on-one-local-disk",
            "shifted-ordinals-are-created-before-old-ones-go");

    /** Their pods share a claim, so the first one's node decides for all. One recording shows only one such choice. */
    private static final Set<String> BY_CHANCE = Set.of("devices-7310214", "devices-7310215", "devices-7310229");

    static Stream<RecordedCase> all() {
        return Stream.concat(RecordedCase.written().stream(), RecordedCase.generated().stream());
    }

    static Stream<RecordedCase> hopeless() {
        return RecordedCase.written().stream()
                .filter(recorded -> rightVerdict(recorded).equals("never") && !UNPROVED.contains(recorded.name()));
    }

    private static String rightVerdict(RecordedCase recorded) {
        Pin pin = PINS.get(recorded.name());
        return pin == null ? recorded.verdicts().get(0) : pin.verdict();
    }

    @Test
    void pinsEachCaseThatAllowsTwoVerdictsAndNoOther() {
        Map<String, List<String>> open = all().filter(
                        recorded -> recorded.verdicts().size() > 1)
                .collect(Collectors.toMap(RecordedCase::name, RecordedCase::verdicts));

        assertThat(PINS.keySet()).as("the cases in %s", Pin.FILE).hasSameElementsAs(open.keySet());
        assertThat(PINS).allSatisfy((name, pin) -> assertThat(pin.verdict()).isIn(open.get(name)));
        assertThat(UNPROVED)
                .allSatisfy(name -> assertThat(PINS.get(name).verdict()).isEqualTo("never"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("all")
    void agreesWithKubernetes(RecordedCase recorded) {
        Judgement judgement = recorded.judge();
        JsonNode truth = recorded.truth();
        if (BY_CHANCE.contains(recorded.name())) {
            assertThat(judgement.verdict()).isEqualTo(Verdict.WAITS);
            assertThat(judgement.findings()).extracting(Finding::code).contains(Code.DEVICE_IN_USE);
            return;
        }

        assertThat(judgement.verdict().title())
                .as("verdict, by %s", PINS.containsKey(recorded.name()) ? PINS.get(recorded.name()) : "the recording")
                .isIn(recorded.verdicts())
                .isEqualTo(UNPROVED.contains(recorded.name()) ? "waits" : rightVerdict(recorded));
        assertThat(judgement.wanted())
                .as("wanted")
                .isEqualTo(truth.get("wanted").asInt());
        if (truth.path("exact").asBoolean(true)) {
            assertThat(judgement.placed())
                    .as("placed")
                    .isEqualTo(truth.get("placed").asInt());
        }
        if (truth.path("comparesMessage").asBoolean()) {
            assertThat(judgement.schedulerMessage()).isNotNull();
            assertThat(truth.get("schedulerMessage").asText()).startsWith(judgement.schedulerMessage() + " ");
        }
        Severity worst = judgement.findings().stream()
                .map(Finding::severity)
                .min(Comparator.naturalOrder())
                .orElse(Severity.NOTE);
        assertThat(worst)
                .isEqualTo(
                        switch (judgement.verdict()) {
                            case NEVER -> Severity.ERROR;
                            case WAITS, UNKNOWN -> Severity.WARNING;
                            case SCHEDULABLE -> Severity.NOTE;
                        });
        String told = judgement.findings().stream()
                .map(finding -> finding.message() + " " + finding.hint())
                .collect(Collectors.joining(" "));
        assertThat(recorded.mentions()).allSatisfy(word -> assertThat(told).containsIgnoringCase(word));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("hopeless")
    void offersAFixForWhatWouldNeverRun(RecordedCase recorded) {
        assertThat(recorded.judge().fixes()).hasSizeBetween(1, 3);
    }
}
