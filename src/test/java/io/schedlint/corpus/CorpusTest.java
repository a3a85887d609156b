package io.schedlint.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CorpusTest {
    static Stream<RecordedCase> all() {
        return Stream.concat(RecordedCase.written().stream(), RecordedCase.generated().stream());
    }

    static Stream<RecordedCase> hopeless() {
        return RecordedCase.written().stream()
                .filter(recorded -> recorded.verdicts().equals(List.of("never")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("all")
    void agreesWithKubernetes(RecordedCase recorded) {
        Judgement judgement = recorded.judge();
        JsonNode truth = recorded.truth();

        assertThat(judgement.verdict().title()).isIn(recorded.verdicts());
        assertThat(judgement.wanted())
                .as("wanted")
                .isEqualTo(truth.get("wanted").asInt());
        assertThat(judgement.placed())
                .as("placed")
                .isEqualTo(truth.get("placed").asInt());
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
