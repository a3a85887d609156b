package io.schedlint.filter.volume;

import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.nodes;
import static io.schedlint.testing.Scenario.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.model.result.Judgement;
import io.schedlint.testing.Scenario;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Claims that never bind. */
class UnboundClaimsTest {
    private static final String STORAGE = "storage.k8s.io/v1";
    private static final String MOUNTS = "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]";
    private static final String ONCE = "accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}, ";
    private static final String MANY = ONCE.replace("Once", "Many");
    private static final String RANGE = "type: PersistentVolumeClaim, max: {storage: 2Gi}";

    private static Scenario served(String provisioner, String registered) {
        return nodes("a")
                .with(STORAGE, "CSINode", "a", "spec: {drivers: [" + registered + "]}")
                .with(
                        STORAGE,
                        "StorageClass",
                        "disk",
                        "provisioner: " + provisioner + ", volumeBindingMode: WaitForFirstConsumer");
    }

    private static Scenario local() {
        return served("rancher.io/local-path", "");
    }

    private static Scenario volume(Scenario cluster, String spec, String phase) {
        return cluster.with(
                "v1",
                "PersistentVolume",
                "pv",
                "spec: {capacity: {storage: 5Gi}, accessModes: [ReadWriteOnce], " + spec + "}, status: {phase: " + phase
                        + "}");
    }

    private static List<ObjectNode> mounting(String claim, String pod) {
        return List.of(
                Scenario.map(
                        "apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {" + claim + "}"),
                deployment(1, MOUNTS + ", " + pod));
    }

    private static List<ObjectNode> set(String claim) {
        return List.of(workload(
                "StatefulSet",
                "replicas: 2, volumeClaimTemplates: [{metadata: {name: data}, spec: {" + claim + "}}]",
                ""));
    }

    static Stream<Arguments> cases() {
        String disk = "storageClassName: disk";
        String ebs = "ebs.csi.aws.com";
        String reserved = "claimRef: {namespace: shop, name: data}";
        Scenario lost = volume(
                        local(),
                        disk
                                + ", claimRef: {namespace: shop, name: data-web-0}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [gone]}]}]}}",
                        "Bound")
                .with(
                        "v1",
                        "PersistentVolumeClaim",
                        "data-web-0",
                        "metadata: {annotations: {pv.kubernetes.io/bind-completed: 'yes'}}, spec: {" + ONCE + disk
                                + ", volumeName: pv}");
        return Stream.of(
                arguments(
                        "a Released volume",
                        volume(nodes("a"), reserved, "Released"),
                        mounting(ONCE + "volumeName: pv", ""),
                        "waits 0/1 claim-unbound",
                        "remove spec.claimRef from the volume pv"),
                arguments(
                        "also where the claim does not name it",
                        volume(nodes("a"), reserved, "Released"),
                        mounting(ONCE, ""),
                        "waits 0/1 claim-unbound",
                        "is Released"),
                arguments(
                        "a volume that is only reserved",
                        volume(nodes("a"), reserved, "Available"),
                        mounting(ONCE + "volumeName: pv", ""),
                        "schedulable 1/1",
                        ""),
                arguments(
                        "one volume for two claims",
                        volume(nodes("a"), "", "Available"),
                        set(ONCE + "volumeName: pv"),
                        "waits 1/2 claim-unbound",
                        "another claim takes"),
                arguments(
                        "a driver on no node",
                        served(ebs, ""),
                        mounting(ONCE + disk, ""),
                        "waits 0/1 driver-missing",
                        ebs),
                arguments(
                        "by its in-tree name",
                        served("kubernetes.io/aws-ebs", ""),
                        mounting(ONCE + disk, ""),
                        "waits 0/1 driver-missing",
                        ebs),
                arguments(
                        "by its CSIDriver",
                        served("driver.longhorn.io", "").with(STORAGE, "CSIDriver", "driver.longhorn.io", ""),
                        mounting(ONCE + disk, ""),
                        "waits 0/1 driver-missing",
                        "longhorn"),
                arguments(
                        "a driver that is registered",
                        served(ebs, "{name: " + ebs + "}"),
                        mounting(ONCE + disk, ""),
                        "schedulable 1/1",
                        ""),
                arguments("a provisioner that is no driver", local(), mounting(ONCE + disk, ""), "schedulable 1/1", ""),
                arguments(
                        "a shared filesystem on a block disk",
                        served(ebs, "{name: " + ebs + "}"),
                        mounting(MANY + disk, ""),
                        "waits 0/1 claim-unbound",
                        "ReadWriteMany"),
                arguments(
                        "a shared block device",
                        served(ebs, "{name: " + ebs + "}"),
                        mounting(MANY + disk + ", volumeMode: Block", ""),
                        "schedulable 1/1",
                        ""),
                arguments(
                        "a pod that names its node",
                        local(),
                        mounting(ONCE + disk, "nodeName: a"),
                        "waits 0/1 claim-unbound",
                        "select kubernetes.io/hostname=a instead of the nodeName"),
                arguments(
                        "a range refuses the release's claim",
                        local().limitRange("small", RANGE),
                        mounting(ONCE + disk, ""),
                        "waits 0/1 claim-missing",
                        "LimitRange small allows at most 2Gi"),
                arguments(
                        "a quota refuses it",
                        local().quota("hard: {persistentvolumeclaims: 0}"),
                        mounting(ONCE + disk, ""),
                        "waits 0/1 claim-missing",
                        "ResourceQuota budget"),
                arguments(
                        "a quota has room for it",
                        local().quota("hard: {persistentvolumeclaims: 1}"),
                        mounting(ONCE + disk, ""),
                        "schedulable 1/1",
                        ""),
                arguments(
                        "a range refuses an ephemeral claim",
                        local().limitRange("small", RANGE),
                        List.of(deployment(
                                1,
                                "volumes: [{name: tmp, ephemeral: {volumeClaimTemplate: {spec: {" + ONCE + disk
                                        + "}}}}]")),
                        "never 0/1 limit-range",
                        "tmp"),
                arguments(
                        "and a later ordinal's",
                        local().limitRange("small", RANGE)
                                .with("v1", "PersistentVolumeClaim", "data-web-0", "spec: {" + ONCE + disk + "}"),
                        set(ONCE + disk),
                        "waits 1/2 limit-range",
                        "data"),
                arguments(
                        "a volume's node is gone",
                        lost,
                        set(ONCE + disk),
                        "never 0/2 volume-topology",
                        "delete PersistentVolumeClaim data-web-0 and its pod, which loses its data"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void judges(String rule, Scenario cluster, List<ObjectNode> release, String outcome, String words) {
        Judgement judgement =
                cluster.judgeRelease(release.toArray(JsonNode[]::new)).get(0);

        assertThat(Scenario.summary(judgement)).isEqualTo(outcome);
        assertThat(judgement.findings() + " " + judgement.fixes()).contains(words);
    }
}
