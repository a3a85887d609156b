package io.schedlint.kube;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.junit.FuzzTest;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.config.SettingsFile;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Json;
import io.schedlint.document.text.Documents;
import io.schedlint.document.text.Syntax;
import io.schedlint.edit.Excerpt;
import io.schedlint.edit.FileRewriter;
import io.schedlint.edit.UnsafeEditException;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.kube.manifest.ManifestLocation;
import io.schedlint.kube.read.KindSet;
import io.schedlint.kube.read.StoredObjects;
import io.schedlint.kube.read.SubmittedObjects;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.kube.snapshot.SnapshotReader;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.Quantity;
import io.schedlint.model.node.AutoscalerStatus;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.model.workload.PatchOperation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Any input gives a result or an {@link InputException}. Run one at a time: {@code mvn test -Pfuzz -Dtest=ParsersFuzz#objects}. */
class ParsersFuzz {
    private static final String STATUS = """
            Cluster-autoscaler status at now:
            Cluster-wide:
            NodeGroups:
              Name: a
              Health: Healthy (registered=1 cloudProviderTarget=2 (minSize=0, maxSize=5))
            """;
    private static final String NEW_STATUS =
            "autoscalerStatus: Running\nnodeGroups:\n- name: a\n  health: {cloudProviderTarget: 1, maxSize: 2}\n";
    private static final String SETTINGS = """
            defaultMode: off
            audit: {intervalSeconds: 5}
            nodePools:
            - {name: a, maxNodes: 1, labels: &l {a: b}, taints: [{key: k, effect: NoSchedule}], allocatable: {cpu: 1}}
            podAdditions: [{nodeSelector: *l, tolerations: [{operator: Exists}]}]
            """;
    private static final String POD = """
            # Source: a.yaml
            apiVersion: v1
            kind: Pod
            metadata: &m {name: "a", labels: {<<: {a: 'b'}}}
            spec:
              containers: # main
              - name: main
                args:
                - |
                  text
                resources: {limits: {cpu: 1}}
              tolerations: []
              affinity:
            """;
    private static final String JSON_POD = """
            {"apiVersion": "v1", "items": [
              {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"},
               "spec": {"containers": [{"name": "main", "resources": {"limits": {"cpu": 1}}}]}}], "kind": "List"}
            """;

    @FuzzTest(maxDuration = "40s")
    void quantities(FuzzedDataProvider data) {
        Quantity quantity;
        try {
            quantity = Quantity.parse(data.consumeRemainingAsString());
        } catch (IllegalArgumentException refused) {
            assertThat(refused).hasMessageContaining("quantity");
            return;
        }
        assertThat(quantity.millis())
                .isNotNegative()
                .isEqualTo(Quantity.parse(quantity.toString()).millis());
    }

    @FuzzTest(maxDuration = "40s")
    void objects(FuzzedDataProvider data) throws IOException {
        JsonNode document = SampleObjects.document(data);
        WatchedKind kind = Objects.requireNonNullElse(
                WatchedKinds.find(
                        document.path("apiVersion").asText(),
                        document.path("kind").asText()),
                data.pickValue(WatchedKinds.ALL));
        try (JsonParser parser = Json.FACTORY.createParser(Json.bytes(document))) {
            parser.nextToken();
            ClusterObject streamed = StoredObjects.read(kind, parser).object();
            assertThat(parser.nextToken()).isNull();
            assertThat(streamed).isEqualTo(StoredObjects.read(kind, document).object());
        }
        tolerating(() -> SubmittedObjects.read(KindSet.BUILT_IN, document, "default"));
    }

    @FuzzTest(maxDuration = "40s")
    void manifests(FuzzedDataProvider data) {
        String text = SampleObjects.text(data.pickValue(List.of(POD, JSON_POD, "")), data);
        tolerating(() -> Bundle.objects(text, "default"));
        tolerating(() -> SnapshotReader.read(text, ClusterSettings.DEFAULTS));
    }

    @FuzzTest(maxDuration = "40s")
    void autoscalerStatus(FuzzedDataProvider data) {
        String text = SampleObjects.text(data.consumeBoolean() ? STATUS : NEW_STATUS, data);
        JsonNode map = Json.tree(Map.of("metadata", Map.of("name", "status"), "data", Map.of("status", text)));
        AutoscalerStatus status = (AutoscalerStatus)
                StoredObjects.read(WatchedKinds.of(Kind.CONFIG_MAP), map).object();
        assertThat(status.groups())
                .allMatch(group -> status.understood() && group.target() >= 0 && group.maxSize() >= 0);
    }

    @FuzzTest(maxDuration = "40s")
    void settings(FuzzedDataProvider data) {
        String text = SampleObjects.text(SETTINGS, data);
        tolerating(() -> SettingsFile.parse(text, "settings"));
    }

    @FuzzTest(maxDuration = "40s")
    void editor(FuzzedDataProvider data) {
        ManifestFile file =
                new ManifestFile("app", null, SampleObjects.text(data.consumeBoolean() ? POD : JSON_POD, data));
        List<Syntax> documents = new ArrayList<>();
        try {
            Documents.each(file.text(), "app", documents::add);
        } catch (InputException refused) {
            return;
        }
        if (documents.isEmpty() || !documents.get(0).value().has("kind")) {
            return;
        }
        Syntax first = documents.get(0);
        String operation = data.pickValue(List.of("add", "replace", "remove"));
        List<PatchOperation> patch = List.of(
                new PatchOperation(operation, SampleObjects.pointer(first.value(), data), SampleObjects.value(data)));
        Excerpt excerpt =
                new Excerpt(new ManifestLocation(file, first.start(), first.end(), first.line(), first.column(), ""));
        assertThat(excerpt.lineOf(data.consumeString(12))).isGreaterThanOrEqualTo(first.line());
        List<JsonNode> reread = new ArrayList<>();
        Excerpt.Change change;
        try {
            change = excerpt.change(patch);
            Documents.each(FileRewriter.edited(file, List.of(change)), "app", document -> reread.add(document.value()));
        } catch (UnsafeEditException refused) {
            return;
        }
        assertThat(reread.get(0).get("spec")).isEqualTo(change.result().get("spec"));
    }

    private static void tolerating(Runnable reading) {
        try {
            reading.run();
        } catch (InputException refused) {
            assertThat(refused.getMessage()).isNotBlank();
        }
    }
}
