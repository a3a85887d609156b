package io.schedlint.cli;

import static io.schedlint.testing.Scenario.deployment;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Gpus;
import io.schedlint.testing.Io;
import io.schedlint.testing.Scenario;
import io.schedlint.testing.Schedlint;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged program beside the real allocator. */
class DevicesIT {
    @TempDir
    Path folder;

    @Test
    void agreesWithTheSchedulerLiveAndFromASnapshot() {
        ControlPlane plane = ControlPlane.shared();
        assumeTrue(plane.get("/version").get("minor").asInt() >= 34, "devices are allocated from 1.34 on");
        plane.load("{apiVersion: v1, kind: Namespace, metadata: {name: shop}}\n"
                + Gpus.cluster("a 4*h100; b 2*t4; c")
                        .with(Gpus.template(Gpus.exactly("count: 2, " + Gpus.selectors("@.model == 'h100'"))))
                        .objects()
                        .stream()
                        .map(object -> "---\n" + object + "\n")
                        .collect(Collectors.joining()));
        ObjectNode three = deployment(3, Gpus.CLAIMS);

        JsonNode before = check(three, "--kubeconfig", plane.kubeconfig());
        assertThat(before.get("verdict").asText()).isEqualTo("never");
        assertThat(before.get("placed").asInt()).isEqualTo(2);

        plane.apply(three.toString()).succeeded();
        Io.await("the scheduler to agree")
                .untilAsserted(() -> assertThat(plane.settle())
                        .hasSize(3)
                        .filteredOn(pod -> !pod.get("spec").has("nodeName"))
                        .singleElement()
                        .satisfies(pod -> assertThat(
                                        pod.at("/status/conditions/0/message").asText())
                                .startsWith(before.get("schedulerMessage").asText())));

        Path snapshot = Io.write(
                folder.resolve("cluster.json"),
                Schedlint.run("snapshot", "--kubeconfig", plane.kubeconfig())
                        .succeeded()
                        .out());
        JsonNode other = check(Scenario.workload("Job", "", Gpus.CLAIMS), "--snapshot", snapshot);
        assertThat(other.get("verdict").asText()).isEqualTo("waits");
        assertThat(other.at("/findings/0/message").asText()).contains("4 of the 4 on a are held by pods web-");
        assertThat(Schedlint.run("audit", "--snapshot", snapshot).out()).containsPattern("gpu +6 +4 +2 +on 2 nodes");
    }

    private static JsonNode check(ObjectNode workload, String flag, Path source) {
        return Schedlint.runWithInput(workload.toString(), "check", "-f", "-", "-o", "json", flag, source)
                .json()
                .at("/workloads/0");
    }
}
