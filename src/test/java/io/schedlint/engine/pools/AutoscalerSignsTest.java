package io.schedlint.engine.pools;

import static io.schedlint.testing.Scenario.autoscalerStatus;
import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.nodes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.audit.Audit;
import io.schedlint.model.settings.Settings;
import io.schedlint.report.audit.AuditJson;
import io.schedlint.testing.Scenario;
import java.time.Instant;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Signs of an autoscaler count in any namespace, but a tenant's can only make us claim less. */
class AutoscalerSignsTest {
    private static Scenario runningIn(String namespace) {
        return nodes("a").pod(namespace + "/cluster-autoscaler-1", "a", "", "");
    }

    private static Scenario withMachines(Scenario cluster, String namespace) {
        return cluster.with("cluster.x-k8s.io/v1beta1", "MachineDeployment", "gpu", """
                metadata: {namespace: %s, annotations: {
                  cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: '0', cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: '1',
                  capacity.cluster-autoscaler.kubernetes.io/cpu: '1', capacity.cluster-autoscaler.kubernetes.io/memory: 1Gi}}""".formatted(namespace));
    }

    private static ObjectNode manyGroups(int count) {
        ObjectNode status = autoscalerStatus("tenant", "", 0, 0);
        status.putObject("data")
                .put("status", "nodeGroups: [&g {name: a, health: {maxSize: 0}}" + ",*g".repeat(count) + "]");
        return status;
    }

    static Stream<Arguments> clusters() {
        return Stream.of(
                arguments(
                        "a status explains the pod beside it",
                        runningIn("scaling").with(autoscalerStatus("scaling", "a", 1, 1)),
                        "never",
                        ""),
                arguments(
                        "one in kube-system explains any",
                        runningIn("scaling").with(autoscalerStatus("kube-system", "a", 1, 1)),
                        "never",
                        ""),
                arguments(
                        "a tenant's explains no other",
                        runningIn("kube-system").with(autoscalerStatus("tenant", "a", 1, 1)),
                        "unknown",
                        "kube-system/cluster-autoscaler-1"),
                arguments(
                        "nor a node's labels",
                        nodes("a k8s.io/cluster-autoscaler=x").with(autoscalerStatus("tenant", "a", 1, 1)),
                        "unknown",
                        "/a"),
                arguments(
                        "unless the settings name its namespace",
                        nodes("a k8s.io/cluster-autoscaler=x")
                                .with(autoscalerStatus("scaling", "a", 1, 1))
                                .settings("autoscalerStatus: {namespace: scaling}"),
                        "never",
                        ""),
                arguments(
                        "a tenant's machines explain no pod",
                        withMachines(runningIn("kube-system"), "tenant"),
                        "unknown",
                        "kube-system/cluster-autoscaler-1"),
                arguments(
                        "nor do they describe a group that has their name",
                        withMachines(nodes("a").with(autoscalerStatus("kube-system", "gpu", 0, 3)), "tenant"),
                        "waits",
                        "kube-system/cluster-autoscaler-status"),
                arguments(
                        "they describe the group that is theirs",
                        withMachines(
                                nodes("a").with(autoscalerStatus("kube-system", "MachineDeployment/infra/gpu", 0, 3)),
                                "infra"),
                        "never",
                        ""),
                arguments("a tenant's pod is named", runningIn("tenant"), "unknown", "tenant/cluster-autoscaler-1"),
                arguments(
                        "so is a status with too many groups",
                        nodes("a").with(manyGroups(1500)),
                        "unknown",
                        "tenant/cluster-autoscaler-status"),
                arguments(
                        "and one that is too large to read",
                        nodes("a").with(manyGroups(70_000)),
                        "unknown",
                        "tenant/cluster-autoscaler-status"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("clusters")
    void aPodThatNoNodeFits(String rule, Scenario cluster, String verdict, String sign) {
        Audit audit = Audit.of(cluster.view(), Settings.DEFAULTS, null, Instant.EPOCH);

        assertThat(cluster.judge(deployment(1, "requests: {cpu: 9}")).verdict().title())
                .isEqualTo(verdict);
        assertThat(AuditJson.of(audit)
                        .path("autoscalerSigns")
                        .valueStream()
                        .map(object -> object.path("namespace").asText() + "/"
                                + object.path("name").asText())
                        .collect(Collectors.joining(" ")))
                .isEqualTo(sign);
    }
}
