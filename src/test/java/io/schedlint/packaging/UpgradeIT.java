package io.schedlint.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.testing.Command;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.OwnChart;
import io.schedlint.testing.Registration;
import io.schedlint.testing.TestDocuments;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What operators do to a release that runs. */
class UpgradeIT {
    private static final String DEPLOYMENT = "/apis/apps/v1/namespaces/tools/deployments/lint-schedlint";
    private static final String NODE = """
            {apiVersion: v1, kind: Node, metadata: {name: a, labels: {kubernetes.io/os: linux, kubernetes.io/hostname: a}},
             status: {allocatable: {cpu: "8", memory: 8Gi, pods: "20"}}}
            """;

    private ControlPlane plane;

    @BeforeEach
    void prepareTheCluster() {
        plane = ControlPlane.shared();
        plane.load(NODE + "---\n{apiVersion: v1, kind: Namespace, metadata: {name: tools}}");
    }

    @AfterEach
    void uninstall() {
        if (plane != null) {
            plane.helm("uninstall", "lint", "-n", "tools", "--ignore-not-found").succeeded();
        }
    }

    @Test
    void anUpgradeThatNeverBecomesReadyLeavesEveryOldReplicaAndItsSettings() {
        helm("install", "deploy", "--set", "replicas=4,config.defaultMode=audit");
        plane.settle();

        helm("upgrade", "deploy", "--reuse-values", "--set", "config.defaultMode=enforce,nodeSelector.no=node");

        List<JsonNode> running = plane.settle().stream()
                .filter(pod -> pod.at("/status/phase").asText().equals("Running"))
                .toList();
        assertThat(running)
                .hasSize(4)
                .allSatisfy(pod ->
                        assertThat(OwnChart.mountedFiles(pod)).containsEntry("config.yaml", "defaultMode: audit"));
    }

    @Test
    void aPlainDrainTakesThePods() {
        helm("install", "deploy");
        plane.settle();

        assertThat(plane.kubectl("drain", "a", "--dry-run=client").succeeded().out())
                .contains("evicting pod tools/lint-schedlint-");
    }

    @Test
    void aSecondManagerAppliesTheSameReleaseWithoutAConflict() {
        helm(
                "install",
                "deploy",
                "--set",
                "nodeGuard.enabled=true,networkPolicy.enabled=true,monitoring.dashboard.enabled=true");

        String manifest =
                plane.helm("get", "manifest", "lint", "-n", "tools").succeeded().out();

        plane.apply(manifest, "--server-side", "--field-manager=gitops").succeeded();
    }

    @Test
    void theFirstReleasesValuesGiveTheSameObjectsAndTakeNewValuesOneByOne(@TempDir Path folder) {
        Path first = folder.resolve("first");
        Command.of("cp", "-R", "deploy", first).run().succeeded();
        Io.write(first.resolve("values.yaml"), Io.read(Path.of("src/test/resources/chart/values-0.1.0.yaml")));
        helm("install", first);

        // That request is the one default which has changed.
        helm("upgrade", "deploy", "--reuse-values", "--set", "resources.requests.cpu=1");

        assertThat(TestDocuments.objects(
                        plane.helm("get", "manifest", "lint", "-n", "tools").out()))
                .containsExactlyInAnyOrderElementsOf(TestDocuments.objects(plane.helm(
                                "template",
                                "lint",
                                "deploy",
                                "-n",
                                "tools",
                                "--kube-version=1.34.3",
                                "--set",
                                "resources.requests.cpu=1")
                        .succeeded()
                        .out()));

        helm("upgrade", "deploy", "--reuse-values", "--set", "ports.webhook=10260,securityContext.runAsUser=7");

        JsonNode container = plane.get(DEPLOYMENT).at("/spec/template/spec/containers/0");
        assertThat(container.get("ports").findValuesAsText("containerPort")).containsExactly("10260", "9000");
        assertThat(container.get("securityContext").toString())
                .contains("\"runAsUser\":7", "\"runAsGroup\":65532", "\"readOnlyRootFilesystem\":true");
    }

    @Test
    void theApiServerTakesWhatOperatorsSet(@TempDir Path folder) {
        String digest = "sha256:" + "ab".repeat(32);
        helm("install", "deploy");

        helm("upgrade", "deploy", "-f", Io.write(folder.resolve("values.yaml"), """
                image: {digest: "%s"}
                hostNetwork: true
                ports: {webhook: 10260, management: 10261}
                extraEnv: [{name: TZ, value: UTC}]
                podSecurityContext: {runAsGroup: 7}
                securityContext: {readOnlyRootFilesystem: false}
                webhook:
                  namespaceSelector: {matchLabels: {team: a}, matchExpressions: [{key: tier, operator: Exists}]}
                  objectSelector: {matchLabels: {lint: "yes"}}
                """.formatted(digest)));

        JsonNode spec = plane.get(DEPLOYMENT).get("spec");
        JsonNode container = spec.at("/template/spec/containers/0");
        assertThat(spec.at("/strategy/rollingUpdate/maxUnavailable").asInt()).isEqualTo(1);
        assertThat(spec.at("/template/spec/hostNetwork").asBoolean()).isTrue();
        assertThat(spec.findValuesAsText("runAsGroup")).containsExactly("7");
        assertThat(container.findValuesAsText("readOnlyRootFilesystem")).containsExactly("false");
        assertThat(container.get("image").asText()).endsWith("@" + digest);
        assertThat(container.get("args").toString()).contains("--port=10260", "--management-port=10261");
        assertThat(container.get("env").findValuesAsText("name")).contains("POD_NAME", "TZ");
        JsonNode webhook = plane.get(Registration.PATH.replace("/schedlint", "/lint-schedlint"))
                .at("/webhooks/0");
        assertThat(webhook.get("namespaceSelector").findValuesAsText("key"))
                .containsExactly("kubernetes.io/metadata.name", "schedlint.io/mode", "tier");
        assertThat(webhook.at("/namespaceSelector/matchLabels/team").asText()).isEqualTo("a");
        assertThat(webhook.at("/objectSelector/matchLabels/lint").asText()).isEqualTo("yes");

        helm("upgrade", "deploy", "--set", "strategy.type=Recreate");
        assertThat(plane.get(DEPLOYMENT).at("/spec/strategy/type").asText()).isEqualTo("Recreate");
    }

    private void helm(String verb, Object... arguments) {
        plane.helm(Stream.concat(Stream.of(verb, "lint", "-n", "tools"), Stream.of(arguments))
                        .toArray())
                .succeeded();
    }
}
