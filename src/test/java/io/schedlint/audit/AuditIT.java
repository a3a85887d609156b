package io.schedlint.audit;

import static io.schedlint.audit.Manifests.apart;
import static io.schedlint.audit.Manifests.deployment;
import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Manifests.workload;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.model.Labels;
import io.schedlint.server.Reviews;
import io.schedlint.testing.Command;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.OwnChart;
import io.schedlint.testing.Result;
import io.schedlint.testing.Schedlint;
import io.schedlint.testing.Server;
import io.schedlint.testing.TestDocuments;
import io.schedlint.testing.Tools;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each of the four states beside healthy workloads, on a real control plane. */
class AuditIT {
    private static final String SSD = "nodeSelector: {disk: ssd}";
    private static final List<String> REPORTS = List.of("policyreports.wgpolicyk8s.io", "reports.openreports.io");

    private final ControlPlane plane = ControlPlane.shared();

    @TempDir
    Path folder;

    @BeforeEach
    void createTheCluster() {
        plane.load(node("n1", "4", "disk: ssd", "") + node("n2", "4", "", "") + """
                ---
                {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
                ---
                {apiVersion: v1, kind: Namespace, metadata: {name: batch}}
                ---
                {apiVersion: v1, kind: ResourceQuota, metadata: {name: compute, namespace: batch}, spec: {hard: {requests.cpu: 300m}}}
                """);
    }

    @Test
    void findsExactlyThePlantedFaultsLiveAndFromSnapshots() {
        plane.apply(deployment("shop/healthy", 2, "100m", "")
                        + workload("DaemonSet", "shop/agent", "", "100m", "")
                        + workload("StatefulSet", "shop/db", "replicas: 1", "100m", "")
                        + workload("CronJob", "shop/nightly", "", "100m", "")
                        + workload("Job", "shop/once", "", "100m", "")
                        + deployment("shop/idle", 0, "100m", "nodeSelector: {pool: none}")
                        + deployment("shop/pending", 2, "5", "")
                        + deployment("batch/refused", 1, "500m", "")
                        + deployment("shop/rollout", 2, "100m", apart("rollout", Labels.HOSTNAME))
                        + deployment("shop/orphaned", 1, "100m", SSD))
                .succeeded();
        plane.settle();
        plane.kubectl("set", "image", "deployment/rollout", "deployment/healthy", "main=pause:2", "-n", "shop")
                .succeeded();
        plane.kubectl("label", "node", "n1", "disk-").succeeded();
        plane.settle();

        Path own = Io.write(
                folder.resolve("own.json"), live("snapshot").succeeded().out());
        Path kubectl = Io.write(
                folder.resolve("kubectl.yaml"),
                plane.kubectl("get", "nodes,ns,pods,quota,deploy,rs,sts,ds,jobs,cj", "-A", "-o", "yaml")
                        .succeeded()
                        .out());
        Result live = live("audit", "-o", "json");
        assertThat(live.status()).isEqualTo(1);
        assertThat(live.json().path("workloads"))
                .extracting(row -> row.path("name").asText() + " "
                        + row.path("state").asText() + " " + row.path("verdict").asText())
                .containsExactly(
                        "pending pending never",
                        "refused not-created never",
                        "rollout rollout-stuck never",
                        "orphaned cannot-come-back never");
        assertThat(live.json().at("/summary/workloads").asInt()).isEqualTo(10);
        assertThat(live.json().at("/workloads/0/recordedMessage").asText())
                .startsWith(live.json().at("/workloads/0/schedulerMessage").asText());
        for (Path snapshot : List.of(own, kubectl)) {
            assertThat(Schedlint.run("audit", "-o", "json", "--snapshot", snapshot)
                            .json()
                            .path("workloads"))
                    .isEqualTo(live.json().path("workloads"));
        }

        assertThat(live("audit", "-o", "html").out())
                .contains(plane.url().replace("https://", ""), "kubectl --context=")
                .doesNotContain(plane.kubeconfig().getParent().toString());

        installReportKinds();
        plane.apply(live("audit", "-o", "policyreport").out(), "--validate=strict")
                .succeeded();
        plane.apply(live("audit", "-o", "openreports").out(), "--validate=strict")
                .succeeded();
        REPORTS.forEach(
                kind -> assertThat(reported(kind)).containsExactly("refused", "pending", "rollout", "orphaned"));

        String command = live("explain", "deploy/rollout", "-n", "shop", "-o", "json")
                .json()
                .at("/workloads/0/fixes/0/command")
                .asText();
        assertThat(command).contains("--kubeconfig=" + plane.kubeconfig());
        Command.of("sh", "-c", command)
                .environment("HOME", folder)
                .environment("PATH", Tools.kubernetes("kubectl").getParent() + ":/usr/bin:/bin")
                .run()
                .succeeded();
        Io.await("the pasted line to end the rollout")
                .until(() -> plane.settle().stream()
                        .filter(pod -> pod.at("/metadata/labels/app").asText().equals("rollout"))
                        .allMatch(pod -> pod.path("spec").has("nodeName")
                                && pod.at("/spec/containers/0/image").asText().equals("pause:2")));
    }

    @Test
    void oneReplicaKeepsTheReportsAndEveryReplicaServesThePage() throws IOException {
        plane.apply(deployment("shop/typo", 1, "100m", "nodeSelector: {disk: sdd}"))
                .succeeded();
        plane.settle();
        Path config = Io.write(folder.resolve("config.yaml"), "audit: {intervalSeconds: 1}\n");
        try (Server first = Server.start(plane, "--config", config)) {
            Io.await("the first audit")
                    .until(() -> first.metric("schedlint_audit_workloads", "verdict=\"never\"") == 1);
            Io.await("the Lease to be taken").until(() -> !holder().isEmpty());
            installReportKinds();
            Io.await("both reports")
                    .until(() ->
                            REPORTS.stream().allMatch(kind -> reported(kind).equals(List.of("typo"))));
            JsonNode written = reports(REPORTS.get(0));
            assertThat(written.at("/0/metadata/ownerReferences/0/kind").asText())
                    .isEqualTo("ClusterRole");
            String leader = holder();

            try (Server second = Server.start(plane, "--config", config)) {
                double writes = reportWrites();
                double since = first.metric("schedlint_audit_last_run_timestamp_seconds");
                Io.await("further audits")
                        .until(() -> Stream.of(first, second)
                                .allMatch(server ->
                                        server.metric("schedlint_audit_last_run_timestamp_seconds") > since + 2));
                assertThat(writes).isPositive().isEqualTo(reportWrites());
                assertThat(holder()).isEqualTo(leader);

                second.post(Reviews.create(deployment("shop/huge", 1, "9", "")).json());
                Io.await("the admission to be listed")
                        .until(() -> TestDocuments.parse(
                                        second.management("/report.json").body())
                                .at("/admissions/0/name")
                                .asText()
                                .equals("huge"));
                assertThat(second.management("/report").body()).contains("typo", "warned; enforce would deny");
                plane.apply(deployment(OwnChart.NAME + "/own", 1, "100m", "")).succeeded();
                Io.await("its own namespace to be listed as exempt")
                        .until(() -> TestDocuments.parse(
                                        second.management("/report.json").body())
                                .path("namespaces")
                                .valueStream()
                                .anyMatch(namespace ->
                                        namespace.path("name").asText().equals(OwnChart.NAME)
                                                && namespace.path("exempt").asBoolean()));
                assertThat(status(second, "127.0.0.1", "localhost:9000")).contains("200");
                assertThat(status(second, "127.0.0.1", "rebound.example")).contains("403");
                if (System.getProperty("os.name").equals("Linux")) {
                    assertThat(status(second, "127.0.0.6", "localhost")).contains("403");
                }

                first.kill();
                plane.kubectl("label", "node", "n2", "disk=sdd").succeeded();
                Io.await("the other replica to remove the reports")
                        .until(() ->
                                REPORTS.stream().allMatch(kind -> reports(kind).isEmpty()));
                assertThat(holder()).isNotEqualTo(leader);
                assertThat(second.log()).doesNotContain("WARN", "ERROR");
                second.terminate();
                assertThat(holder()).isEmpty();
            }
        }
    }

    private Result live(Object... arguments) {
        return Schedlint.command(arguments)
                .with("--kubeconfig", plane.kubeconfig())
                .run();
    }

    private void installReportKinds() {
        String template = Io.read(Path.of("src/test/resources/audit/report-crd.yaml"));
        for (String name : REPORTS) {
            String[] parts = name.split("\\.", 2);
            boolean older = name.equals(REPORTS.get(0));
            plane.apply(template.replace("PLURAL", parts[0])
                            .replace("GROUP", parts[1])
                            .replace("KIND", older ? "PolicyReport" : "Report")
                            .replace("VERSION", older ? "v1alpha2" : "v1alpha1")
                            // A group that ends in k8s.io needs it, and this one is harmless elsewhere.
                            .replaceFirst(
                                    "metadata:\n",
                                    "metadata:\n  annotations: {api-approved.kubernetes.io: unapproved}\n"))
                    .succeeded();
            Io.await(name).until(() -> plane.kubectl("get", name, "-A").status() == 0);
        }
    }

    private JsonNode reports(String kind) {
        return plane.kubectl("get", kind, "-A", "-o", "json").succeeded().json().path("items");
    }

    private List<String> reported(String kind) {
        return reports(kind).findValues("resources").stream()
                .map(resources -> resources.at("/0/name").asText())
                .toList();
    }

    /** By the API server's own count, since a write that changes nothing leaves the resourceVersion as it is. */
    private double reportWrites() {
        return plane.kubectl("get", "--raw", "/metrics")
                .succeeded()
                .out()
                .lines()
                .filter(line -> line.matches(
                        "apiserver_request_total\\{.*resource=\"policyreports\".*verb=\"(POST|PUT|PATCH|DELETE)\".*"))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
    }

    private String holder() {
        return plane.list("Lease").stream()
                .filter(lease -> lease.at("/metadata/name").asText().equals("schedlint-audit"))
                .map(lease -> lease.at("/spec/holderIdentity").asText())
                .findFirst()
                .orElse("");
    }

    private static String status(Server server, String from, String host) throws IOException {
        try (Socket socket = new Socket(
                InetAddress.getByName("127.0.0.1"), server.managementPort(), InetAddress.getByName(from), 0)) {
            socket.getOutputStream()
                    .write(("GET /report.json HTTP/1.1\r\nHost: " + host + "\r\n\r\n")
                            .getBytes(StandardCharsets.UTF_8));
            return new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.UTF_8))
                    .readLine();
        }
    }
}
