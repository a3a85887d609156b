package io.schedlint.engine.queue;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.model.result.Judgement;
import io.schedlint.testing.Recordings;
import io.schedlint.testing.Scenario;
import io.schedlint.testing.TestDocuments;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What the real Kueue did with fake nodes; contributing/tests.md gives its version. The words that an answer must contain are
 * model-labelled.
 */
class RecordedQueuesTest {
    static Stream<Arguments> recordings() throws IOException {
        return Recordings.in("/kueue/recorded.jsonl.gz");
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("recordings")
    void agreesWithKueue(String name, JsonNode recording) {
        Scenario cluster = Scenario.nodes("");
        recording.get("cluster").forEach(cluster::with);
        JsonNode workload =
                TestDocuments.objects(recording.get("workload").asText()).get(0);

        Judgement judgement = cluster.judge(workload);

        assertThat(recording.at("/expected/verdicts"))
                .as(recording.get("observed").asText())
                .extracting(JsonNode::asText)
                .contains(judgement.verdict().title());
        for (JsonNode word : recording.at("/expected/says")) {
            assertThat(judgement.findings() + " " + judgement.fixes()).containsIgnoringCase(word.asText());
        }
    }
}
