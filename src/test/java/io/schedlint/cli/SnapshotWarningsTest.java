package io.schedlint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.testing.Io;
import io.schedlint.testing.Result;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the commands say about a snapshot that cannot be trusted. */
class SnapshotWarningsTest {
    private static final String CHECK = "check -f src/test/resources/check/app.yaml";
    private static final String NODE = """
            {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"}}""";

    private static final String POD = NODE.replace("Node", "Pod");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {CHECK, "audit", "explain pod/web", "what-if --drain a", "rightsize"})
    void oneTakenWithoutTheRightToListNodesIsRefused(String line) {
        Result result =
                run(line, "", ", \"unreadableKinds\": {\"Node\": \"nodes is forbidden\", \"Pod\": \"so are pods\"}");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).hasLineCount(3).contains("without permission to list nodes", "nodes is forbidden");
    }

    @Test
    void oneWithoutNodesGetsAWarning() {
        assertThat(run(CHECK, "", "").err()).hasLineCount(1).contains("has no nodes");
    }

    @Test
    void oneOverAWeekOldGetsAWarningAndTheSameAnswer() {
        Result recent = run(CHECK, NODE, takenDaysAgo(6));
        Result old = run(CHECK, NODE, takenDaysAgo(8));

        assertThat(recent.err()).isEmpty();
        assertThat(old.err()).hasLineCount(1).contains("is 8 days old");
        assertThat(old.out()).isEqualTo(recent.out());
        assertThat(old.status()).isEqualTo(recent.status());
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            v1,                     Node.,        Node in v1
            v1,                     node,         Node in v1
            v1,                     Pods,         Pod in v1
            v1,                     Deployment,   Deployment in apps/v1
            storage.k8s.io/v1,      Storageclass, StorageClass in storage.k8s.io/v1
            v1,                     Service,
            longhorn.io/v1beta2,    Node,
            metrics.k8s.io/v1beta1, NodeMetrics,
            """)
    void aKindThatIsANearMissGetsOneWarning(String apiVersion, String kind, String meant) {
        String item = "{\"apiVersion\": \"%s\", \"kind\": \"%s\", \"metadata\": {\"name\": \"b\"}}"
                .formatted(apiVersion, kind);
        String json = "{\"kind\": \"List\", \"items\": [" + String.join(",", NODE, POD, item, item) + "]}";

        for (String text : List.of(json, "# YAML\n" + json)) {
            Result result = InProcess.run(CHECK, "--snapshot", Io.write(folder.resolve("cluster"), text));

            if (meant == null) {
                assertThat(result.err()).isEmpty();
            } else {
                assertThat(result.err())
                        .hasLineCount(1)
                        .contains("skipped 2 items of kind \"" + kind + "\"", "did you mean " + meant + "?");
            }
        }
    }

    private static String takenDaysAgo(int days) {
        return ", \"time\": \"" + Instant.now().minus(Duration.ofDays(days)) + "\"";
    }

    private Result run(String line, String items, String facts) {
        String list = "{\"kind\": \"List\", " + (facts.isEmpty() ? "" : "\"formatVersion\": 1, ") + "\"items\": ["
                + items + "]" + facts + "}";
        return InProcess.run(line, "--snapshot", Io.write(folder.resolve("cluster.json"), list));
    }
}
