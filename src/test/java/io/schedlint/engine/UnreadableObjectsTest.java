package io.schedlint.engine;

import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.nodes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.audit.Audit;
import io.schedlint.document.json.Json;
import io.schedlint.kube.read.StoredObjects;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.settings.Settings;
import io.schedlint.report.audit.AuditJson;
import io.schedlint.report.audit.Phrases;
import io.schedlint.testing.Scenario;
import java.io.IOException;
import java.time.Instant;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class UnreadableObjectsTest {
    private static final String HUGE = "x".repeat(600_000);
    private static final String TYPO = "nodeSelector: {pool: genral}";
    private static final String CLAIM = "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]";

    private static Scenario with(String apiVersion, String kind, String name, String fields) {
        return nodes("a pool=general").with(apiVersion, kind, name, fields.replace("HUGE", HUGE));
    }

    private static Scenario withWorkload(String kind, String name, String owner) {
        ObjectNode workload = Scenario.workload(kind, "replicas: 0", "nodeSelector: {a: " + HUGE + "}");
        workload.withObject("/metadata")
                .put("name", name)
                .setAll(Scenario.map("ownerReferences: [{kind: Deployment, controller: true, name: " + owner + "}]"));
        return nodes("a pool=general").with(workload);
    }

    private static Scenario withPod(String namespace) {
        return nodes("a pool=general").pod(namespace + "/large", "a", "a: " + HUGE, "requests: {cpu: 3}");
    }

    static Stream<Arguments> cases() {
        return Stream.of(
                arguments("another workload", withWorkload("Deployment", "other", "none"), TYPO, "never"),
                arguments("its own stored version", withWorkload("Deployment", "web", "none"), TYPO, "unknown"),
                arguments("its ReplicaSet", withWorkload("ReplicaSet", "web-1", "web"), TYPO, "unknown"),
                arguments("another's ReplicaSet", withWorkload("ReplicaSet", "other-1", "other"), TYPO, "never"),
                arguments(
                        "its namespace's LimitRange",
                        with("v1", "LimitRange", "a", "spec: {limits: [{type: HUGE}]}"),
                        "",
                        "unknown"),
                arguments(
                        "another's LimitRange",
                        with("v1", "LimitRange", "a", "metadata: {namespace: tenant}, spec: {limits: [{type: HUGE}]}"),
                        "",
                        "schedulable"),
                arguments(
                        "its Namespace",
                        with("v1", "Namespace", "shop", "metadata: {labels: {a: HUGE}}"),
                        TYPO,
                        "unknown"),
                arguments(
                        "another Namespace",
                        with("v1", "Namespace", "tenant", "metadata: {labels: {a: HUGE}}"),
                        TYPO,
                        "never"),
                arguments(
                        "a claim that it mounts",
                        with("v1", "PersistentVolumeClaim", "data", "spec: {storageClassName: HUGE}"),
                        CLAIM,
                        "unknown"),
                arguments(
                        "a claim, where it mounts none",
                        with("v1", "PersistentVolumeClaim", "data", "spec: {storageClassName: HUGE}"),
                        TYPO,
                        "never"),
                arguments(
                        "a node that may suit it",
                        with("v1", "Node", "b", "metadata: {labels: {a: HUGE}}"),
                        TYPO,
                        "unknown"),
                arguments(
                        "a node that it does not need",
                        with("v1", "Node", "b", "metadata: {labels: {a: HUGE}}"),
                        "",
                        "schedulable"),
                arguments("a pod that its rules may be about", withPod("shop"), Scenario.ONE_PER_NODE, "unknown"),
                arguments("another namespace's pod", withPod("tenant"), Scenario.ONE_PER_NODE, "schedulable"),
                arguments("a pod, which still takes its room", withPod("tenant"), "requests: {cpu: 2}", "waits"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void onlyAVerdictThatMayRestOnOneIsUnknown(String object, Scenario cluster, String podSpec, String verdict) {
        Judgement judgement = cluster.judge(deployment(1, podSpec));

        assertThat(cluster.view().unreadableObjects()).hasSize(1);
        assertThat(judgement.verdict().title()).isEqualTo(verdict);
        assertThat(judgement.findings().toString().contains("too large for schedlint to keep"))
                .isEqualTo(verdict.equals("unknown"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void aSnapshotKeepsTheUncertainty(String object, Scenario cluster, String podSpec, String verdict)
            throws IOException {
        Scenario saved = nodes("");
        for (JsonNode original : cluster.objects()) {
            try (JsonParser parser = Json.STORED.createParser(original.toString())) {
                parser.nextToken();
                saved.with(StoredObjects.trimmed(
                        WatchedKinds.titled(original.get("kind").asText()), parser));
            }
        }

        assertThat(saved.view().unreadableObjects()).isEqualTo(cluster.view().unreadableObjects());
        assertThat(saved.judge(deployment(1, podSpec)).verdict().title()).isEqualTo(verdict);
    }

    @Test
    void theAuditNamesIt() {
        Audit audit =
                Audit.of(withWorkload("Deployment", "other", "none").view(), Settings.DEFAULTS, null, Instant.EPOCH);

        assertThat(Phrases.uncertainties(audit))
                .containsExactly(
                        "The audit was made without Deployment shop/other, which is too large for schedlint to keep");
        assertThat(AuditJson.of(audit).get("unreadableObjects"))
                .hasToString(
                        "[{\"kind\":\"Deployment\",\"namespace\":\"shop\",\"name\":\"other\",\"reason\":\"too-large\"}]");
    }

    @Test
    void aLargeRealWorkloadIsKept() {
        ObjectNode workload = deployment(1, "");
        ArrayNode containers = workload.withObject("/spec/template/spec").putArray("containers");
        for (int container = 0; container < 50; container++) {
            ArrayNode env = containers
                    .addObject()
                    .put("name", "c" + container)
                    .<ObjectNode>set("resources", Scenario.map("requests: {cpu: 1m, memory: 1Mi}"))
                    .putArray("env");
            IntStream.range(0, 200)
                    .forEach(number -> env.addObject().put("name", "V" + number).put("value", "x".repeat(100)));
        }

        assertThat(nodes("a").running(workload, "a").view().unreadableObjects()).isEmpty();
    }
}
