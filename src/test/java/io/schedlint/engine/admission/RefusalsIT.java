package io.schedlint.engine.admission;

import static io.schedlint.testing.Scenario.deployment;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Judgement;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Result;
import io.schedlint.testing.Scenario;
import io.schedlint.testing.TestDocuments;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The API server is asked to admit each template's pod, and must refuse it exactly where schedlint says that it will. */
class RefusalsIT {
    private static final String HARDENED =
            "allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}, runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}";
    private static final List<String> LEVELS = List.of("baseline", "restricted");
    private static final String TERM =
            "{topologyKey: zone, labelSelector: {matchLabels: {%s: web}}, matchLabelKeys: [%<s]}";

    private static ControlPlane plane;

    @BeforeAll
    static void createNamespaces() {
        plane = ControlPlane.shared();
        for (String level : LEVELS) {
            plane.kubectl("create", "namespace", "refusals-" + level).succeeded();
            plane.kubectl("label", "namespace", "refusals-" + level, "pod-security.kubernetes.io/enforce=" + level)
                    .succeeded();
        }
        plane.settle();
    }

    private static String secured(String change) {
        ObjectNode context = Scenario.map(HARDENED);
        context.setAll(Scenario.map(change));
        return "containers: [{name: main, image: app, securityContext: " + context + "}]";
    }

    static Stream<String> specs() {
        Stream<String> ofContainer = Stream.of(
                        "",
                        "privileged: true, allowPrivilegeEscalation: true",
                        "allowPrivilegeEscalation: true",
                        "runAsNonRoot: false",
                        "runAsNonRoot: null",
                        "runAsUser: 0",
                        "runAsUser: 5",
                        "seccompProfile: {type: Unconfined}",
                        "seccompProfile: null",
                        "appArmorProfile: {type: Unconfined}",
                        "seLinuxOptions: {type: spc_t}",
                        "seLinuxOptions: {type: container_t, level: s0}",
                        "seLinuxOptions: {user: u}",
                        "capabilities: {drop: [ALL], add: [NET_BIND_SERVICE]}",
                        "capabilities: {drop: [ALL], add: [CHOWN]}",
                        "capabilities: {drop: [ALL], add: [NET_ADMIN]}",
                        "capabilities: {drop: [NET_RAW]}")
                .map(RefusalsIT::secured);
        Stream<String> ofPod = Stream.of(
                        "hostNetwork: true",
                        "hostPID: true",
                        "hostIPC: false",
                        "volumes: [{name: v, hostPath: {path: /a}}]",
                        "volumes: [{name: v, nfs: {server: s, path: /a}}]",
                        "volumes: [{name: v, emptyDir: {}}]",
                        "securityContext: {sysctls: [{name: net.ipv4.tcp_syncookies, value: '1'}]}",
                        "securityContext: {sysctls: [{name: net.ipv4.tcp_rmem, value: '1'}]}",
                        "securityContext: {sysctls: [{name: net.core.somaxconn, value: '1'}]}",
                        "initContainers: [{name: init, image: app}]",
                        "overhead: {cpu: 100m}",
                        "nodeName: a, schedulingGates: [{name: g}]",
                        "affinity: {podAntiAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, podAffinityTerm: "
                                + TERM.formatted("app") + "}]}}",
                        "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: ["
                                + TERM.formatted("other") + "]}}")
                .map(more -> secured("") + ", " + more);
        Stream<String> others = Stream.of(
                "",
                "image: ' app'",
                "ports: [{containerPort: 80, hostPort: 80}]",
                "os: {name: windows}, securityContext: {runAsNonRoot: true}",
                secured("runAsNonRoot: null, seccompProfile: null")
                        + ", securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}",
                "containers: [{name: main, image: app, readinessProbe: {tcpSocket: {port: 80, host: db}}}]");
        return Stream.of(ofContainer, ofPod, others).flatMap(specs -> specs);
    }

    @ParameterizedTest
    @MethodSource("specs")
    void theApiServerAgrees(String spec, @TempDir Path folder) throws IOException {
        String version = TestDocuments.objects("{kind: Version, of: "
                        + plane.kubectl("get", "--raw", "/version").succeeded().out() + "}")
                .get(0)
                .at("/of/gitVersion")
                .asText();
        for (String level : LEVELS) {
            ObjectNode pod = Scenario.workload("Pod", "", spec);
            pod.withObject("/metadata").put("namespace", "refusals-" + level);
            Result answer = plane.kubectl(
                    "create", "--dry-run=server", "-f", Files.writeString(folder.resolve("pod.json"), pod.toString()));

            Judgement judgement = Scenario.nodes("a")
                    .settings("kubernetesVersion: " + version)
                    .with(
                            "v1",
                            "Namespace",
                            "shop",
                            "metadata: {labels: {pod-security.kubernetes.io/enforce: " + level + "}}")
                    .judge(deployment(1, spec));

            assertThat(judgement.findings().stream()
                            .anyMatch(finding ->
                                    finding.code() == Code.POD_SECURITY || finding.code() == Code.INVALID_POD))
                    .as("%s: %s %s", level, answer.err(), judgement.findings())
                    .isEqualTo(answer.status() != 0);
        }
    }
}
