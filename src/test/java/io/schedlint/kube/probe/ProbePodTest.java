package io.schedlint.kube.probe;

import static io.schedlint.testing.Scenario.map;
import static io.schedlint.testing.Scenario.workload;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.model.workload.Workload;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProbePodTest {
    @ParameterizedTest
    @CsvSource({"Deployment, ReplicaSet", "CronJob, Job", "DaemonSet, DaemonSet", "Pod, ''"})
    void thePodHasTheOwnerThatItsControllerWouldGiveIt(String kind, String owner) {
        ObjectNode pod = probe(workload(kind, "", ""));

        assertThat(pod.at("/metadata/ownerReferences/0/kind").asText()).isEqualTo(owner);
        assertThat(pod.at("/metadata/labels/app").asText()).isEqualTo("web");
        assertThat(pod.at("/metadata/annotations").has(ProbePod.MARK)).isTrue();
    }

    @Test
    void aClaimTemplateReplacesTheVolumeOfItsName() {
        ObjectNode pod = probe(workload(
                "StatefulSet",
                "volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]",
                "volumes: [{name: data, emptyDir: {}}, {name: tmp, emptyDir: {}}]"));

        assertThat(pod.at("/spec/volumes"))
                .containsExactly(
                        map("name: data, persistentVolumeClaim: {claimName: data-web-0}"),
                        map("name: tmp, emptyDir: {}"));
    }

    @Test
    void onlyLabelsThatAdmissionAddedAreTakenFromTheAnswer() {
        ObjectNode sent = probe(workload("Deployment", "", ""));
        ObjectNode admitted = sent.deepCopy();
        admitted.withObject("/metadata/labels").put("mesh", "on");

        assertThat(ProbePod.passed(sent, admitted).addedLabels()).isEqualTo(Map.of("mesh", "on"));
    }

    private static ObjectNode probe(ObjectNode manifest) {
        return ProbePod.of(
                (Workload) Bundle.objects(manifest.toString(), "shop").get(0), manifest);
    }
}
