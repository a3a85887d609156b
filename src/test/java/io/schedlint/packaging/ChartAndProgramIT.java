package io.schedlint.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.restassured.RestAssured;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.OwnChart;
import io.schedlint.testing.Registration;
import io.schedlint.testing.Schedlint;
import io.schedlint.testing.Server;
import io.schedlint.testing.TestDocuments;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The chart names flags, settings and metrics of the program, and nothing else would notice if one were renamed. */
class ChartAndProgramIT {
    private static final String NODE = """
            {apiVersion: v1, kind: Node, metadata: {name: a, labels: {kubernetes.io/os: linux}},
             status: {allocatable: {cpu: "2", memory: 4Gi, pods: "10"}, conditions: [{type: Ready, status: "True"}]}}
            """;

    @TempDir
    Path folder;

    @Test
    void theChartPassesCheckOnASingleNode() {
        Path snapshot = Io.write(folder.resolve("cluster.yaml"), NODE);

        JsonNode workloads = Schedlint.runWithInput(
                        OwnChart.template().run().succeeded().out(),
                        "check",
                        "--snapshot",
                        snapshot,
                        "-f",
                        "-",
                        "-o",
                        "json")
                .succeeded()
                .json()
                .path("workloads");

        assertThat(workloads.findValuesAsText("verdict")).containsExactly("schedulable");
        assertThat(workloads.at("/0/placed").asInt()).isEqualTo(2);
        assertThat(workloads.at("/0/findings")).isEmpty();
    }

    @Test
    void serveTakesTheChartsFlagsAndHasWhatItsProbesAlertsAndDashboardAskFor() {
        JsonNode container = OwnChart.object("Deployment", "logFormat=json").at("/spec/template/spec/containers/0");
        Path settings = Io.write(
                folder.resolve("config.yaml"),
                OwnChart.mountedFiles(OwnChart.object("Deployment").at("/spec/template"))
                        .get("config.yaml"));
        List<String> flags = new ArrayList<>();
        container
                .path("args")
                .forEach(argument ->
                        flags.add(argument.asText().replace("/etc/schedlint/config/config.yaml", settings.toString())));
        // The harness chooses the addresses, and reaches the server on loopback.
        flags.removeIf(flag -> flag.matches("serve|--(host|port|management-port)=.*"));
        flags.add("--tls-name=127.0.0.1");
        String monitoring =
                Io.read(Path.of("deploy/files/alerts.yaml")) + Io.read(Path.of("deploy/files/dashboard.json"));
        List<String> metrics = Pattern.compile("schedlint_\\w+")
                .matcher(monitoring)
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
        ControlPlane plane = ControlPlane.shared();
        plane.load(NODE);

        try (Server server = Server.start(plane, flags.toArray())) {
            new Registration(plane, server.url()).apply(null, null);

            assertThat(container.findValues("httpGet"))
                    .hasSize(3)
                    .allMatch(probe ->
                            server.management(probe.path("path").asText()).statusCode() == 200);
            Io.await("every metric").untilAsserted(() -> {
                plane.kubectl(
                        "run",
                        "typo",
                        "--image=app",
                        "--dry-run=server",
                        "--overrides={\"spec\":{\"nodeSelector\":{\"pool\":\"gpu\"}}}");
                assertThat(server.management("/q/metrics").body()).contains(metrics);
            });
            assertThat(RestAssured.given()
                            .relaxedHTTPSValidation()
                            .body("{}")
                            .post(server.url() + "/validate")
                            .statusCode())
                    .as("a caller other than the API server")
                    .isEqualTo(403);
            assertThat(server.temporaryFolder())
                    .as("what the pod cannot write to")
                    .isEmptyDirectory();
            assertThat(server.log().lines())
                    .isNotEmpty()
                    .allMatch(line -> TestDocuments.parse(line).has("message"));
        }
    }
}
