package io.schedlint.engine;

import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.nodes;
import static io.schedlint.testing.Scenario.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.testing.Scenario;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each row of the table of behaviours, on both sides of its edges. Up to 1.34.3 the values were seen on real control planes. */
class VersionsTest {
    private static final String PORT = "ports: [{containerPort: 80, hostPort: 80}]";
    private static final String SIDECAR =
            "initContainers: [{name: proxy, image: proxy, restartPolicy: Always, " + PORT + "}]";
    private static final String MOUNTS = "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]";

    private static Judgement judge(String version, Scenario cluster, ObjectNode workload) {
        return cluster.settings("kubernetesVersion: '" + version + "'").judge(workload);
    }

    private static Scenario withVolume(String mode, String more) {
        return nodes("a")
                .with(
                        "v1",
                        "PersistentVolume",
                        "disk",
                        "spec: {csi: {driver: disk.example, volumeHandle: h}, " + more + "}")
                .boundClaim("data", "disk", "accessModes: [" + mode + "]");
    }

    static Stream<Arguments> verdicts() {
        return Stream.of(
                arguments(
                        "pod-level resources",
                        nodes("a"),
                        deployment(1, "resources: {requests: {cpu: 9}}"),
                        "1.31.4 schedulable, 1.33.4 schedulable, 1.34.3 never"),
                arguments(
                        "a default request and the pod's own limit",
                        nodes("a").limitRange("usual", "type: Container, defaultRequest: {cpu: 1}"),
                        deployment(1, "resources: {limits: {cpu: 9}}"),
                        "1.36.0 never, 1.37.0 schedulable"),
                arguments(
                        "a new sidecar's port",
                        nodes("a").pod("user", "a", "", PORT),
                        deployment(1, SIDECAR),
                        "1.32.3 schedulable, 1.33.4 schedulable, 1.34.3 waits"),
                arguments(
                        "a running sidecar's port",
                        nodes("a").pod("user", "a", "", SIDECAR),
                        deployment(1, PORT),
                        "1.33.4 schedulable, 1.34.3 waits"),
                arguments(
                        "a negative namespace selector",
                        nodes("a")
                                .with("v1", "Namespace", "data", "metadata: {labels: {team: data}}")
                                .pod("data/db", "a", "app: db", ""),
                        deployment(
                                1,
                                Scenario.avoiding(
                                        "app: db",
                                        "kubernetes.io/hostname, namespaceSelector: {matchExpressions: [{key: team, operator: NotIn, values: [data]}]}")),
                        "1.33.4 schedulable, 1.34.3 waits, 1.36.2 waits, 1.37.0 schedulable"),
                arguments(
                        "a driver that must be there",
                        withVolume("ReadWriteOnce", "")
                                .with(
                                        "storage.k8s.io/v1",
                                        "CSIDriver",
                                        "disk.example",
                                        "spec: {preventPodSchedulingIfMissing: true}")
                                .with("storage.k8s.io/v1", "CSINode", "a", "spec: {drivers: []}"),
                        deployment(1, MOUNTS),
                        "1.36.0 schedulable, 1.37.0 waits"),
                arguments(
                        "a feature that nodes declare",
                        nodes("a"),
                        deployment(1, "hostNetwork: true, hostUsers: false"),
                        "1.35.0 schedulable, 1.36.0 unknown"),
                arguments(
                        "a StatefulSet's maxUnavailable",
                        nodes("a zone=z; b zone=z")
                                .running(workload("StatefulSet", "replicas: 2", "requests: {cpu: 1}"), "a", "a"),
                        workload(
                                "StatefulSet",
                                "replicas: 2, updateStrategy: {rollingUpdate: {maxUnavailable: 2}}",
                                "requests: {cpu: 2}, "
                                        + Scenario.avoiding(
                                                "app: web",
                                                "topology.kubernetes.io/zone, mismatchLabelKeys: [controller-revision-hash]")),
                        "1.34.3 waits, 1.35.0 schedulable, 1.35.3 schedulable, 1.35.4 waits, 1.36.0 waits, 1.37.0 schedulable"),
                arguments(
                        "a gang",
                        nodes("a"),
                        workload("Job", "", "schedulingGroup: {podGroupName: g}"),
                        "1.37.1 unknown"),
                arguments(
                        "a StatefulSet's Recreate",
                        nodes("a"),
                        workload("StatefulSet", "updateStrategy: {type: Recreate}", ""),
                        "1.37.1 schedulable"),
                arguments(
                        "a toleration that is met",
                        nodes("a sla=800:NoSchedule"),
                        deployment(1, "tolerations: [{key: sla, operator: Gt, value: '700'}]"),
                        "1.37.1 schedulable"),
                arguments(
                        "a toleration that is not",
                        nodes("a sla=800:NoSchedule"),
                        deployment(1, "tolerations: [{key: sla, operator: Gt, value: '900'}]"),
                        "1.37.1 never"),
                arguments(
                        "a toleration from below",
                        nodes("a sla=800:NoSchedule"),
                        deployment(1, "tolerations: [{key: sla, operator: Lt, value: '900'}]"),
                        "1.37.1 schedulable"),
                arguments(
                        "an unknown field",
                        nodes("a"),
                        deployment(1, "placementHints: {}, requests: {cpu: 9}"),
                        "1.37.1 never, 1.38.0 unknown"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("verdicts")
    void judgesByTheVersion(String rule, Scenario cluster, ObjectNode workload, String expected) {
        List<String> found = Stream.of(expected.split(", "))
                .map(pair -> pair.substring(0, pair.indexOf(' ')))
                .map(version -> version + " "
                        + judge(version, cluster, workload).verdict().title())
                .toList();

        assertThat(String.join(", ", found)).isEqualTo(expected);
    }

    static Stream<ObjectNode> unknownValues() {
        return Stream.of(
                deployment(1, "tolerations: [{key: k, operator: Matches, value: v}]"),
                workload("Deployment", "strategy: {type: InPlace}", ""));
    }

    @ParameterizedTest
    @MethodSource("unknownValues")
    void anUnknownValueIsAUncertaintyOnALaterVersionAndBadInputBefore(ObjectNode workload) {
        assertThat(judge("1.38.0", nodes("a k=v:NoSchedule"), workload).verdict())
                .isEqualTo(Verdict.UNKNOWN);
        assertThatThrownBy(() -> judge("1.37.1", nodes("a"), workload)).hasMessageContaining("must be one of");
    }

    static Stream<Arguments> messages() {
        String onlyA =
                "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [a]}]}]}}}";
        return Stream.of(
                arguments(
                        nodes("a; b; c"),
                        onlyA + ", requests: {cpu: 9}",
                        "1.31.4",
                        "1 Insufficient cpu",
                        "1.32.3",
                        "1 Insufficient cpu, 2 node(s) didn't satisfy plugin(s) [NodeAffinity]"),
                arguments(
                        withVolume(
                                "ReadWriteOnce",
                                "nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: Exists}]}]}}"),
                        MOUNTS,
                        "1.32.3",
                        "1 node(s) had volume node affinity conflict",
                        "1.33.4",
                        "1 node(s) didn't match PersistentVolume's node affinity"),
                arguments(
                        withVolume("ReadWriteOncePod", "").pod("user", "a", "", MOUNTS),
                        MOUNTS,
                        "1.33.4",
                        "1 node has pod using PersistentVolumeClaim with the same name and ReadWriteOncePod access mode",
                        "1.34.3",
                        "1 node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod"),
                arguments(
                        nodes("a k=v:NoSchedule; b k:NoSchedule"),
                        "",
                        "1.33.4",
                        "1 node(s) had untolerated taint {k: v}, 1 node(s) had untolerated taint {k: }",
                        "1.34.3",
                        "2 node(s) had untolerated taint(s)"));
    }

    @ParameterizedTest(name = "{3}")
    @MethodSource("messages")
    void usesTheVersionsWords(Scenario cluster, String pod, String earlier, String before, String later, String after) {
        assertThat(judge(earlier, cluster, deployment(1, pod)).schedulerMessage())
                .endsWith("available: " + before + ".");
        assertThat(judge(later, cluster, deployment(1, pod)).schedulerMessage()).endsWith("available: " + after + ".");
    }
}
