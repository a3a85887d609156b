package io.schedlint.server.audit;

import static io.schedlint.audit.Manifests.deployment;
import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Manifests.pod;
import static io.schedlint.audit.Manifests.workload;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Injector;
import io.schedlint.testing.Io;
import io.schedlint.testing.Server;
import io.schedlint.testing.TestDocuments;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The record, of workloads that real controllers and the real scheduler act on. */
class PredictionsIT {
    private static final String TOLERATE =
            "[{\"op\":\"add\",\"path\":\"/spec/tolerations/-\",\"value\":{\"key\":\"spot\",\"operator\":\"Exists\"}}]";

    private final ControlPlane plane = ControlPlane.shared();

    @Test
    void countsWhatBecomesOfEachVerdict(@TempDir Path folder) {
        plane.load(node("n1", "4", "", "").replace("pods: \"10\"", "pods: \"30\"")
                + node("s1", "4", "pool: spot", "taints: [{key: spot, effect: NoSchedule}]")
                + "---\n{apiVersion: v1, kind: Namespace, metadata: {name: shop}}\n");
        try (Server server = Server.start(plane).register();
                Injector unused = new Injector(plane, "shop", folder)) {
            plane.apply(deployment("shop/rehearsed", 1, "100m", ""), "--dry-run=server")
                    .succeeded();
            plane.apply(deployment("shop/web", 2, "100m", "")
                            + workload("StatefulSet", "shop/db", "replicas: 1", "100m", "")
                            + workload("DaemonSet", "shop/agent", "", "100m", "")
                            + workload("Job", "shop/once", "", "100m", "")
                            + workload("CronJob", "shop/nightly", "", "100m", "")
                            + pod("shop/bare", "bare", "", "100m", ""))
                    .succeeded();
            await(server, "schedulable", "held", 5);
            plane.settle();
            plane.kubectl("annotate", "deploy/web", "-n", "shop", "asks=nothing")
                    .succeeded();
            plane.kubectl("scale", "deploy/web", "-n", "shop", "--replicas=3").succeeded();
            await(server, "schedulable", "held", 6);

            // The old pods of an update are no sign that it runs.
            plane.apply(deployment("shop/web", 3, "100m", "nodeSelector: {disk: ssd}")
                            + workload("StatefulSet", "shop/db", "replicas: 1", "100m", "nodeSelector: {disk: ssd}")
                            + deployment("shop/typo", 1, "100m", "nodeSelector: {disk: sdd}")
                            + deployment("shop/train", 1, "100m", "nodeSelector: {pool: gpu}")
                            + deployment("shop/report", 1, "100m", "nodeSelector: {pool: big}"))
                    .succeeded();
            plane.settle();
            assertThat(server.metric("schedlint_predictions_total", "verdict=\"never\""))
                    .isZero();
            plane.kubectl("delete", "deploy/typo", "-n", "shop").succeeded();
            plane.kubectl("label", "node", "n1", "disk=ssd").succeeded();
            plane.settle();
            await(server, "never", "overtaken", 3);

            plane.apply(deployment("shop/cheap", 1, "100m", "nodeSelector: {pool: spot}")
                            .replace(
                                    "{labels: {app: cheap}}",
                                    "{labels: {app: cheap}, annotations: {patch: '" + TOLERATE + "'}}"))
                    .succeeded();
            await(server, "never", "contradicted", 1);
            plane.load(node("big-1", "8", "pool: big", "")
                    + node("gpu-1", "8", "pool: gpu, karpenter.sh/nodepool: gpu", ""));
            await(server, "never", "contradicted", 3);

            assertThat(server.metric("schedlint_predictions_excused_total")).isOne();
            assertThat(server.metric("schedlint_predictions_total")).isEqualTo(12);
            assertThat(server.log().lines().filter(line -> line.contains("contradicted: ")))
                    .satisfiesExactlyInAnyOrder(
                            line -> assertThat(line)
                                    .contains("shop/cheap", "added the toleration spot", "podAdditions: ["),
                            line -> assertThat(line)
                                    .contains("shop/train", "gpu-1", "nodePools: [")
                                    .doesNotContain("no sign"),
                            line -> assertThat(line).contains("shop/report", "big-1", "no sign of an autoscaler"));
            JsonNode record = TestDocuments.parse(
                            server.management("/report.json").body())
                    .path("predictions");
            assertThat(record.path("open").asInt()).isZero();
            assertThat(record.path("contradictions").findValuesAsText("name"))
                    .containsExactlyInAnyOrder("cheap", "train", "report");
            assertThat(server.management("/report").body()).contains("the new node gpu-1");
        }
    }

    private static void await(Server server, String verdict, String outcome, int count) {
        Io.await(verdict + " " + outcome)
                .untilAsserted(() -> assertThat(server.metric(
                                "schedlint_predictions_total",
                                "verdict=\"" + verdict + "\"",
                                "outcome=\"" + outcome + "\""))
                        .as(server.log())
                        .isEqualTo(count));
    }
}
