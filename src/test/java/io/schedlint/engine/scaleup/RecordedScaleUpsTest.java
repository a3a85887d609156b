package io.schedlint.engine.scaleup;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.model.result.Judgement;
import io.schedlint.testing.Recordings;
import io.schedlint.testing.Scenario;
import io.schedlint.testing.TestDocuments;
import io.schedlint.webhook.AdmissionWarnings;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What the real Karpenter and cluster-autoscaler did with fake nodes; contributing/tests.md gives their versions. The words that
 * an answer must contain are model-labelled.
 */
class RecordedScaleUpsTest {
    static Stream<Arguments> recordings() throws IOException {
        return Recordings.in("/autoscalers/recorded.jsonl.gz");
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("recordings")
    void agreesWithTheAutoscaler(String name, JsonNode recording) {
        Scenario cluster = Scenario.nodes("");
        recording.get("cluster").forEach(cluster::with);
        JsonNode expected = recording.get("expected");

        Judgement judgement = cluster.judge(
                TestDocuments.objects(recording.get("workload").asText()).get(0));

        String observed = recording.get("observed").asText();
        assertThat(expected.get("verdicts"))
                .as(observed)
                .extracting(JsonNode::asText)
                .contains(judgement.verdict().title());
        if (expected.has("scaleUp")) {
            boolean ran = expected.get("scaleUp").asBoolean();
            assertThat(!judgement.scaleUp().isEmpty()).as(observed).isEqualTo(ran);
            assertThat(judgement.waitsRoutinely()).as(observed).isEqualTo(ran);
        }
        for (JsonNode word : expected.path("says")) {
            assertThat(judgement.findings() + " " + judgement.fixes()).containsIgnoringCase(word.asText());
        }
        if (!judgement.scaleUp().isEmpty()) {
            assertThat(AdmissionWarnings.lines(judgement))
                    .singleElement()
                    .asString()
                    .contains(" will run after ");
            assertThat(judgement.fixes()).isEmpty();
        }
    }
}
