package io.schedlint.kube.read;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import io.schedlint.document.json.Json;
import io.schedlint.document.text.Documents;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Requirement;
import io.schedlint.model.node.DeclaredPool;
import io.schedlint.model.node.KarpenterPool;
import io.schedlint.model.node.MachineGroup;
import io.schedlint.model.pod.HostPort;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.storage.PersistentVolume;
import io.schedlint.model.workload.Workload;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoredObjectsTest {
    private static final String POD = """
            metadata:
              name: web-1
              namespace: shop
              resourceVersion: "7"
              labels: {app: web}
              ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, controller: true}]
            spec:
              nodeName: a
              containers: [{name: main, resources: {requests: {cpu: 1}}, ports: [{containerPort: 80}]}]
            """;

    @Test
    void replicasShareTheirParts() throws IOException {
        Pod first = read(Kind.POD, POD, Pod.class);
        Pod second = read(Kind.POD, POD.replace("web-1", "web-2").replace("nodeName: a", "nodeName: b"), Pod.class);
        assertThat(second.spec()).isSameAs(first.spec());
        assertThat(second.labels()).isSameAs(first.labels());
        assertThat(second.owner()).isSameAs(first.owner()).isEqualTo(new Owner("ReplicaSet", "web"));
    }

    @Test
    void aFinishedPodKeepsOnlyItsKeyAndVersion() throws IOException {
        assertThat(stored(Kind.POD, POD + "status: {phase: Succeeded}"))
                .isEqualTo(new StoredObjects.Stored(new ObjectKey(Kind.POD, "shop", "web-1"), "7", null, ""));
    }

    @Test
    void anOddFieldCountsAsAbsentAndIsReported() throws IOException {
        StoredObjects.Stored odd = stored(Kind.POD, POD + "  tolerations: 5");
        assertThat(odd.object()).isEqualTo(read(Kind.POD, POD, Pod.class));
        assertThat(odd.problem()).isEqualTo("spec.tolerations: must be a list, not 5");
    }

    @Test
    void anOwnerOfAnotherGroupIsNotTakenForItsNamesake() throws IOException {
        assertThat(read(Kind.POD, POD.replace("apps/v1", "apps.example/v1"), Pod.class)
                        .owner()
                        .kind())
                .isEqualTo("ReplicaSet.apps.example");
    }

    @Test
    void theHostsNetworkMakesEveryPortAHostPort() throws IOException {
        assertThat(read(Kind.POD, POD, Pod.class).spec().sizing().hostPorts()).isEmpty();
        assertThat(read(Kind.POD, POD + "  hostNetwork: true", Pod.class)
                        .spec()
                        .sizing()
                        .hostPorts())
                .containsExactly(new HostPort(80, "TCP", ""));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "shrinking holds the old amount, 2, Deferred, 2000",
        "growing holds the new one, 500m, Deferred, 1000",
        "an infeasible one does not, 500m, Infeasible, 500"
    })
    void countsAResizeAsTheSchedulerDoes(String rule, String inForce, String reason, long millis) throws IOException {
        String status = """
                status:
                  conditions: [{type: PodResizePending, reason: %s}]
                  containerStatuses: [{name: main, resources: {requests: {cpu: %s}}}]
                """.formatted(reason, inForce);
        assertThat(read(Kind.POD, POD + status, Pod.class)
                        .spec()
                        .sizing()
                        .request()
                        .count("cpu"))
                .isEqualTo(millis);
    }

    @ParameterizedTest(name = "{0} and {1}")
    @CsvSource(delimiter = '|', textBlock = """
            {} | {} | 1
            {parallelism: 5, completions: 3} | {} | 3
            {parallelism: 5, completions: 9} | {succeeded: 7} | 2
            {parallelism: 5} | {conditions: [{type: Failed, status: "True"}]} | 0
            """)
    void aJobWantsThePodsThatRunAtOnce(String spec, String status, int pods) throws IOException {
        assertThat(read(Kind.JOB, "{metadata: {name: j}, spec: " + spec + ", status: " + status + "}", Workload.class)
                        .replicas())
                .isEqualTo(pods);
    }

    @Test
    void anInTreeVolumeGetsItsDriverAndThatDriversZoneKey() throws IOException {
        PersistentVolume volume = read(Kind.PERSISTENT_VOLUME, """
                metadata: {name: v}
                spec:
                  awsElasticBlockStore: {volumeID: vol-1}
                  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [a]}]}]}}
                """, PersistentVolume.class);
        assertThat(volume.driver()).isEqualTo("ebs.csi.aws.com");
        assertThat(volume.nodeAffinity())
                .map(term -> term.expressions().get(0).toString())
                .containsExactly("topology.kubernetes.io/zone=a", "topology.ebs.csi.aws.com/zone=a");
    }

    @Test
    void readsAKarpenterPool() throws IOException {
        KarpenterPool pool = read(Kind.NODE_POOL, """
                metadata: {name: gpu}
                spec:
                  limits: {cpu: 100}
                  template:
                    spec:
                      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
                      requirements: [{key: generation, operator: Gte, values: ["5"]}]
                status: {nodes: 3, conditions: [{type: Ready, status: "False"}]}
                """, KarpenterPool.class);
        assertThat(pool.requirements())
                .containsExactly(new Requirement("generation", Requirement.Operator.AT_LEAST, List.of("5")));
        assertThat(List.of(pool.limits().count("cpu"), pool.provisioned().count("nodes")))
                .containsExactly(100_000L, 3L);
        assertThat(pool.nodeClassGroup()).isEqualTo("karpenter.k8s.aws");
        assertThat(pool.ready()).isFalse();
    }

    @Test
    void aMachineSetOfAMachineDeploymentCountsOnce() throws IOException {
        String group = """
                spec: {replicas: 1}
                metadata:
                  name: gpu
                  annotations:
                    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "0"
                    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "5"
                    capacity.cluster-autoscaler.kubernetes.io/cpu: "8"
                    capacity.cluster-autoscaler.kubernetes.io/memory: 32G
                    capacity.cluster-autoscaler.kubernetes.io/gpu-type: nvidia.com/gpu
                    capacity.cluster-autoscaler.kubernetes.io/gpu-count: "2"
                    capacity.cluster-autoscaler.kubernetes.io/labels: a=b, c=d
                    capacity.cluster-autoscaler.kubernetes.io/taints: k=v:NoSchedule,bare:NoExecute
                """;
        DeclaredPool pool = read(Kind.MACHINE_SET, group, MachineGroup.class).pool();
        assertThat(pool.maxNodes()).isEqualTo(5);
        assertThat(pool.labels()).isEqualTo(Map.of("a", "b", "c", "d"));
        assertThat(pool.taints()).hasToString("[k=v:NoSchedule, bare:NoExecute]");
        assertThat(pool.allocatable().amounts()).hasToString("{cpu=8, memory=32G, nvidia.com/gpu=2}");
        assertThat(stored(Kind.MACHINE_SET, group + "  ownerReferences: [{kind: MachineDeployment}]")
                        .object())
                .isNull();
    }

    private static <T> T read(Kind kind, String yaml, Class<T> type) throws IOException {
        return type.cast(stored(kind, yaml).object());
    }

    private static StoredObjects.Stored stored(Kind kind, String yaml) throws IOException {
        try (JsonParser parser = Json.FACTORY.createParser(
                Json.bytes(Documents.single(yaml, "test").value()))) {
            parser.nextToken();
            return StoredObjects.read(WatchedKinds.of(kind), parser);
        }
    }
}
