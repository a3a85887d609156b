package io.schedlint.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.testing.Chart;
import io.schedlint.testing.ControlPlane;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What operators do to a release that runs. */
class UpgradeIT {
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
                .allSatisfy(
                        pod -> assertThat(Chart.mountedFiles(pod)).containsEntry("config.yaml", "defaultMode: audit"));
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

    private void helm(String verb, Object... arguments) {
        plane.helm(Stream.concat(Stream.of(verb, "lint", "-n", "tools"), Stream.of(arguments))
                        .toArray())
                .succeeded();
    }
}
