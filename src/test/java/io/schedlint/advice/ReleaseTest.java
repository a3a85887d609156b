package io.schedlint.advice;

import static io.schedlint.testing.Scenario.joining;
import static io.schedlint.testing.Scenario.map;
import static io.schedlint.testing.Scenario.nodes;
import static io.schedlint.testing.Scenario.workload;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.model.Labels;
import io.schedlint.testing.Scenario;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class ReleaseTest {
    private static ObjectNode job(String name, String podSpec) {
        ObjectNode job = workload("Job", "", podSpec);
        job.withObject("/metadata").put("name", name);
        job.withObject("/spec/template/metadata/labels").put("app", name);
        return job;
    }

    private static List<String> outcomes(Scenario cluster, JsonNode... manifests) {
        return cluster.judgeRelease(manifests).stream().map(Scenario::summary).toList();
    }

    @Test
    void workloadsShareTheRoom() {
        assertThat(outcomes(nodes("a"), job("one", "requests: {cpu: 3}"), job("two", "requests: {cpu: 3}")))
                .containsExactly("schedulable 1/1", "waits 0/1 no-room");
    }

    @Test
    void itsOwnQuotaCountsWhereverItStands() {
        ObjectNode quota =
                map("apiVersion: v1, kind: ResourceQuota, metadata: {name: budget}, spec: {hard: {pods: 1}}");

        assertThat(outcomes(nodes("a"), job("one", ""), job("two", ""), quota))
                .containsExactly("schedulable 1/1", "waits 0/1 quota-exceeded");
    }

    @Test
    void aPartnerMayComeLater() {
        assertThat(outcomes(nodes("a"), job("one", joining("app: two", Labels.HOSTNAME)), job("two", "")))
                .containsExactly("schedulable 1/1", "schedulable 1/1");
    }

    @Test
    void aRepeatedDocumentDoesNotCompeteWithItself() {
        assertThat(outcomes(nodes("a"), job("one", "requests: {cpu: 3}"), job("one", "requests: {cpu: 3}")))
                .containsExactly("schedulable 1/1", "schedulable 1/1");
    }

    @Test
    void aVolumeGoesToOneClaim() {
        String spec = "storageClassName: '', accessModes: [ReadWriteOnce], ";
        Function<String, JsonNode> claim = name -> map("apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: "
                + name + "}, spec: {" + spec + "resources: {requests: {storage: 1Gi}}}");
        String mounts = "volumes: [{name: v, persistentVolumeClaim: {claimName: %s}}]";
        Scenario cluster =
                nodes("a").with("v1", "PersistentVolume", "disk", "spec: {" + spec + "capacity: {storage: 1Gi}}");

        assertThat(outcomes(
                        cluster,
                        claim.apply("x"),
                        claim.apply("y"),
                        job("one", mounts.formatted("x")),
                        job("two", mounts.formatted("y"))))
                .containsExactly("schedulable 1/1", "waits 0/1 claim-unbound");
    }
}
