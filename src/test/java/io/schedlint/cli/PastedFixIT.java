package io.schedlint.cli;

import static io.schedlint.testing.Scenario.ONE_PER_NODE;
import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.workload;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.testing.Command;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.Scenario;
import io.schedlint.testing.TestDocuments;
import io.schedlint.testing.Tools;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Workloads get stuck on a real control plane, and the first command of {@code explain} must get each one running. */
class PastedFixIT {
    private static final String TYPO = "nodeSelector: {pool: genral}";
    private static final List<Stuck> STUCK = List.of(
            new Stuck("repelled", deployment(3, ONE_PER_NODE), ""),
            new Stuck("quota-held", deployment(2, TYPO), "pods: 2"),
            new Stuck("ordered", workload("StatefulSet", "replicas: 2", TYPO), ""),
            new Stuck("ordered-repelled", workload("StatefulSet", "replicas: 3", ONE_PER_NODE), ""),
            new Stuck(
                    "bare-strategy",
                    workload("StatefulSet", "replicas: 2, updateStrategy: {type: RollingUpdate}", TYPO),
                    ""),
            new Stuck(
                    "partitioned",
                    workload("StatefulSet", "replicas: 2, updateStrategy: {rollingUpdate: {partition: 1}}", TYPO),
                    ""),
            new Stuck(
                    "on-delete",
                    workload("StatefulSet", "replicas: 3, updateStrategy: {type: OnDelete}", ONE_PER_NODE),
                    ""),
            new Stuck("replica-set", workload("ReplicaSet", "replicas: 2", TYPO), ""),
            new Stuck("daemon-quota", workload("DaemonSet", "", "requests: {cpu: 1}"), "requests.cpu: 1500m"));

    private static ControlPlane plane;

    /** @param quota the namespace's hard limits; empty if it has none */
    record Stuck(String namespace, ObjectNode workload, String quota) {
        String name() {
            return workload.get("kind").asText().toLowerCase(Locale.ROOT) + "/web";
        }

        JsonNode live() {
            return plane.get("/apis/apps/v1/namespaces/" + namespace + "/" + name().replace("/", "s/"));
        }

        int ready() {
            JsonNode status = live().path("status");
            return status.path("readyReplicas").asInt()
                    + status.path("numberReady").asInt();
        }

        int wanted() {
            return workload.at("/spec/replicas").asInt(2);
        }

        @Override
        public String toString() {
            return namespace;
        }
    }

    static List<Stuck> stuck() {
        return STUCK;
    }

    @BeforeAll
    static void getStuck() {
        plane = ControlPlane.shared();
        plane.load(Scenario.nodes("a pool=general; b pool=general").objects().stream()
                .map(TestDocuments::json)
                .collect(Collectors.joining("\n---\n")));
        for (Stuck each : STUCK) {
            plane.load("{apiVersion: v1, kind: Namespace, metadata: {name: %s}}".formatted(each.namespace));
            if (!each.quota.isEmpty()) {
                plane.load(
                        "{apiVersion: v1, kind: ResourceQuota, metadata: {name: budget, namespace: %s}, spec: {hard: {%s}}}"
                                .formatted(each.namespace, each.quota));
            }
        }
        plane.settle();
        for (Stuck each : STUCK) {
            each.workload.withObject("/metadata").put("namespace", each.namespace);
            plane.load(TestDocuments.json(each.workload));
        }
        plane.settle();
    }

    @AfterAll
    static void clear() {
        if (plane != null) {
            plane.reset();
        }
    }

    @ParameterizedTest
    @MethodSource("stuck")
    void theFirstCommandGetsItRunning(Stuck stuck) {
        assertThat(stuck.ready()).isLessThan(stuck.wanted());
        JsonNode strategy = stuck.live().at("/spec/strategy");
        String command = TestDocuments.parse(InProcess.run(
                                "explain -o json",
                                stuck.name(),
                                "-n",
                                stuck.namespace,
                                "--kubeconfig",
                                plane.kubeconfig())
                        .out())
                .at("/workloads/0/fixes/0/command")
                .asText();
        assertThat(command).startsWith("kubectl ");

        Path log = plane.folder().resolve(stuck.namespace + ".log");
        Process shell = Command.of("/bin/sh", "-c", command)
                .environment("PATH", Tools.kubernetes("kubectl").getParent())
                .environment("HOME", plane.folder())
                .start(log);
        try {
            Io.await(command).atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
                plane.runKubelets();
                assertThat(shell.isAlive()).isFalse();
                assertThat(stuck.ready()).isEqualTo(stuck.wanted());
                assertThat(plane.get("/api/v1/namespaces/" + stuck.namespace + "/pods")
                                .path("items"))
                        .hasSize(stuck.wanted());
            });
        } finally {
            Command.kill(shell);
        }
        assertThat(shell.exitValue()).as(Io.read(log)).isZero();
        assertThat(stuck.live().at("/spec/replicas")).isEqualTo(stuck.workload.at("/spec/replicas"));
        assertThat(stuck.live().at("/spec/strategy")).isEqualTo(strategy);
    }
}
