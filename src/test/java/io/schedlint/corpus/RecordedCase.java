package io.schedlint.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.advice.Advisor;
import io.schedlint.advice.release.Release;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.kube.snapshot.SnapshotReader;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.testing.TestDocuments;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/**
 * A cluster, a manifest, and what a real Kubernetes control plane did with it.
 *
 * @param cluster the List that sets the cluster up; empty for a generated case
 * @param before the workload's earlier version, for an update
 * @param mentions words that a helpful finding contains (model-labelled)
 */
record RecordedCase(
        String name,
        String snapshot,
        String cluster,
        String before,
        String workload,
        JsonNode truth,
        List<String> mentions) {

    static List<RecordedCase> written() {
        return CaseFile.all().stream().map(RecordedCase::of).toList();
    }

    static List<RecordedCase> generated() {
        return Stream.of("generated", "devices")
                .flatMap(name -> generated(name).stream())
                .toList();
    }

    private static List<RecordedCase> generated(String file) {
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(
                new GZIPInputStream(RecordedCase.class.getResourceAsStream("/corpus/" + file + ".jsonl.gz")),
                StandardCharsets.UTF_8))) {
            return lines.lines()
                    .map(TestDocuments::parse)
                    .map(json -> new RecordedCase(
                            json.get("name").asText(),
                            json.get("snapshot").toString(),
                            "",
                            "",
                            json.get("workload").asText(),
                            json.get("truth"),
                            List.of()))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Judgement judge() {
        List<Judgement> judgements = Release.judge(
                        SnapshotReader.read(snapshot, ClusterSettings.DEFAULTS),
                        Bundle.objects(workload, "default"),
                        Map.of(),
                        new Advisor.Options(Duration.ofMinutes(1), true, 3))
                .parts();
        assertThat(judgements).hasSize(1);
        return judgements.get(0);
    }

    /** Those that the recording allows. */
    List<String> verdicts() {
        return truth.get("verdicts").valueStream().map(JsonNode::asText).toList();
    }

    @Override
    public String toString() {
        return name;
    }

    private static RecordedCase of(CaseFile file) {
        JsonNode content = file.content();
        assertThat(content.has("truth") && content.has("snapshot"))
                .withFailMessage("%s is not recorded yet: run bin/record %<s", file.name())
                .isTrue();
        return new RecordedCase(
                file.name(),
                TestDocuments.list(content.get("snapshot")),
                TestDocuments.list(file.cluster()),
                file.before(),
                file.workload(),
                content.get("truth"),
                content.path("mentions").valueStream().map(JsonNode::asText).toList());
    }
}
