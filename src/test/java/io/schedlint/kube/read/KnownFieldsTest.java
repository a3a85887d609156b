package io.schedlint.kube.read;

import static io.schedlint.kube.read.OperatorSamples.cluster;
import static io.schedlint.kube.read.OperatorSamples.sample;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Json;
import io.schedlint.document.json.Patches;
import io.schedlint.model.Kind;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.Workload;
import io.schedlint.testing.Scenario;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A field that is neither modelled nor harmless leaves no proof and no promise. */
class KnownFieldsTest {
    /** The samples select disk=ssd, so on these nodes each is proved never to run. */
    private static Scenario withoutSsd() {
        return cluster("a disk=hdd; b disk=hdd");
    }

    static Stream<String> kinds() {
        return CustomKind.builtIn().stream().map(kind -> kind.names().kind().title());
    }

    private static void assertUnknown(ObjectNode resource, String name) {
        for (Scenario nodes : List.of(cluster(), withoutSsd())) {
            Judgement judgement = nodes.judge(resource);

            assertThat(judgement.verdict()).isEqualTo(Verdict.UNKNOWN);
            assertThat(judgement.findings())
                    .anyMatch(finding ->
                            finding.field().endsWith(name) && finding.message().contains(name));
        }
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void anUnknownFieldIsNamedAndItsValueIsNeverSaved(String kind) throws IOException {
        ObjectNode resource = sample(kind, "podPatch: {token: private}");
        WatchedKind watched = WatchedKinds.find(resource.get("apiVersion").asText(), kind);
        JsonParser parser = Json.FACTORY.createParser(resource.toString());
        parser.nextToken();
        ObjectNode saved = StoredObjects.trimmed(watched, parser);

        assertUnknown(resource, "spec.podPatch");
        assertThat(saved.toString()).doesNotContain("private");
        assertThat(((Workload) StoredObjects.read(watched, saved).object()).podSets())
                .allMatch(set -> set.source().isGuessed());
    }

    @ParameterizedTest(name = "{0} {1} {2}")
    @CsvSource(delimiter = '|', textBlock = """
            Rollout          | /spec/strategy/canary                  | podPatch: x
            Rollout          | /spec                                  | paused: true
            CloneSet         | /metadata/annotations                  | kruise.io/required-persistent-topology: zone
            DeploymentConfig | /spec                                  | test: true
            DeploymentConfig | /spec/strategy                         | type: Custom
            ScaledJob        | /spec/jobTargetRef                     | managedBy: kueue.x-k8s.io/multikueue
            ScaledJob        | /metadata/annotations                  | autoscaling.keda.sh/paused: 'true'
            JobSet           | /spec                                  | managedBy: example.com/dispatcher
            JobSet           | /metadata/annotations                  | alpha.jobset.sigs.k8s.io/node-selector: ''
            JobSet           | /spec/replicatedJobs/1/template/metadata/annotations | alpha.jobset.sigs.k8s.io/node-selector: 'true'
            JobSet           | /spec/replicatedJobs/1/template/spec   | managedBy: example.com/dispatcher
            LeaderWorkerSet  | /spec/leaderWorkerTemplate             | workerPatch: {}
            RayCluster       | /spec                                  | managedBy: kueue.x-k8s.io/multikueue
            RayCluster       | /metadata/labels                       | ray.io/scheduler-name: volcano
            RayCluster       | /spec/workerGroupSpecs/0               | topology: rack
            RayJob           | /spec                                  | managedBy: kueue.x-k8s.io/multikueue
            RayJob           | /spec/rayClusterSpec/headGroupSpec     | topology: rack
            PyTorchJob       | /spec/runPolicy                        | managedBy: kueue.x-k8s.io/multikueue
            PyTorchJob       | /spec/runPolicy                        | schedulingPolicy: {minAvailable: 2}
            PyTorchJob       | /spec/pytorchReplicaSpecs/Worker       | topology: rack
            Service          | /spec/template/metadata/annotations    | autoscaling.knative.dev/placement: edge
            Cluster          | /metadata/annotations                  | cnpg.io/podPatch: '[]'
            Cluster          | /metadata/annotations                  | cnpg.io/reconciliationLoop: disabled
            Cluster          | /spec/plugins/0                        | name: placer.example.com
            Cluster          | /spec/affinity                         | zones: [a]
            Kafka            | /spec/entityOperator/template/pod      | runtimeClassName: gvisor
            KafkaNodePool    | /spec/template/pod                     | runtimeClassName: gvisor
            Prometheus       | /spec/shardingStrategy                 | mode: Topology
            Prometheus       | /spec                                  | paused: true
            Alertmanager     | /spec/storage                          | hostPath: {}
            Elasticsearch    | /metadata/annotations                  | eck.k8s.elastic.co/managed: 'false'
            Elasticsearch    | /metadata/annotations                  | elasticsearch.alpha.elastic.co/autoscaling-spec: '{}'
            Elasticsearch    | /spec/nodeSets/1                       | tier: hot
            """)
    void aFieldThatMayChangeThePodsIsFoundAtEveryLevel(String kind, String pointer, String field) {
        ObjectNode resource = sample(kind, pointer, field);

        assertUnknown(resource, field.substring(0, field.indexOf(':')));
        assertThat(withoutSsd().with(resource).view().list(kindOf(resource), Workload.class))
                .as("once it is stored")
                .singleElement()
                .matches(stored -> stored.operated().uncertainFields().size() == 1);
    }

    private static Kind kindOf(ObjectNode resource) {
        return new Kind(
                WatchedKinds.groupOf(resource.get("apiVersion").asText()),
                resource.get("kind").asText());
    }

    @ParameterizedTest(name = "{0} {1} {2}")
    @CsvSource(delimiter = '|', textBlock = """
            Rollout       | /metadata/annotations | argocd.argoproj.io/sync-wave: '1', rollout.argoproj.io/revision: '3'
            Rollout       | /spec/strategy/canary | antiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {}}
            CloneSet      | /spec/updateStrategy  | partition: 2, paused: true
            JobSet        | /spec                 | managedBy: jobset.sigs.k8s.io/jobset-controller
            RayCluster    | /spec                 | managedBy: ray.io/kuberay-operator
            Cluster       | /spec/plugins/0       | name: barman-cloud.cloudnative-pg.io, parameters: {store: x}
            Cluster       | /metadata/annotations | notcnpg.io/podPatch: x
            Prometheus    | /spec                 | paused: false, retention: 1d, later: null, newer: [], newest: ''
            """)
    void aHarmlessFieldKeepsThePromiseAndTheProof(String kind, String pointer, String fields) {
        assertThat(cluster().judge(sample(kind, pointer, fields)).verdict()).isEqualTo(Verdict.SCHEDULABLE);
        assertThat(withoutSsd().judge(sample(kind, pointer, fields)).verdict()).isEqualTo(Verdict.NEVER);
    }

    @ParameterizedTest(name = "{0} {1} {2}")
    @CsvSource(delimiter = '|', textBlock = """
            JobSet           | /metadata/annotations    | alpha.jobset.sigs.k8s.io/exclusive-topology: pool
            JobSet           | /spec                    | volumeClaimPolicies: [{templates: [{metadata: {name: data}}]}]
            LeaderWorkerSet  | /metadata/annotations    | leaderworkerset.sigs.k8s.io/subgroup-exclusive-topology: pool
            DeploymentConfig | /spec/strategy/resources | requests: {cpu: 64}
            RayCluster       | /spec/gcsFaultToleranceOptions | storage: {size: 1Gi}
            Elasticsearch    | /spec/nodeSets/0         | tier: hot
            """)
    void aFieldThatOnlyRestrictsOrIsAboutAnotherPodSetKeepsTheProof(String kind, String pointer, String field) {
        assertThat(cluster().judge(sample(kind, pointer, field)).verdict()).isEqualTo(Verdict.UNKNOWN);
        assertThat(withoutSsd().judge(sample(kind, pointer, field)).verdict()).isEqualTo(Verdict.NEVER);
    }

    @Test
    void theFindingsSayWhatWouldFollowWithoutTheField() {
        assertThat(withoutSsd().outcome(sample("Alertmanager", "podPatch: x")))
                .isEqualTo("unknown 0/1 selector-value not-modelled");
    }

    @Test
    void aPartitionMattersOnlyWhenTheTemplateChanges() {
        ObjectNode stored = sample("CloneSet", "updateStrategy: {partition: 2}");
        ObjectNode changed = stored.deepCopy();
        changed.withObject("/spec/template/spec/nodeSelector").put("disk", "nvme");

        assertThat(cluster().with(stored).judge(stored).verdict()).isEqualTo(Verdict.SCHEDULABLE);
        assertThat(cluster().with(stored).outcome(changed)).isEqualTo("unknown 0/2 not-modelled");
    }

    @Test
    void manyUnknownFieldsInOneSetDoNotHideThoseOfTheNext() {
        ObjectNode search = sample("Elasticsearch", "/spec/nodeSets/1", "tier: hot");
        IntStream.range(0, 1000)
                .forEach(index -> search.withObject("/spec/nodeSets/0").put("field" + index, 1));
        Judgement judgement = withoutSsd().judge(search);

        assertThat(judgement.verdict()).isEqualTo(Verdict.UNKNOWN);
        assertThat(judgement.findings()).map(Finding::field).hasSizeLessThan(20);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Rollout       | strategy: {blueGreen: {activeMetadata: {labels: {a: b}}}}, workloadRef: {kind: Deployment, name: web}
            RayJob        | submissionMode: SidecarMode
            Service       | traffic: [{percent: 100}]
            Cluster       | tablespaces: [{storage: {size: 1Gi, pvcTemplate: {resources: {}}}}], ephemeralVolumeSource: {volumeClaimTemplate: {spec: {}}}
            Kafka         | zookeeper: {storage: {type: persistent-claim, size: 1Gi, selector: {a: b}}}
            KafkaNodePool | roles: [broker]
            Prometheus    | hostNetwork: true, thanos: {resources: {}}, volumes: [{name: v}], topologySpreadConstraints: [{maxSkew: 1, topologyKey: z, labelSelector: {matchLabels: {}}, additionalLabelSelectors: OnShard}]
            Alertmanager  | resources: {limits: {memory: 1Gi}}, storage: {ephemeral: {}}, initContainers: [{name: init-config-reloader, resources: {limits: {cpu: 1}}}]
            Elasticsearch | nodeSets: [{count: 1, resources: {limits: {cpu: 1}}, zoneAwareness: {zones: [a]}, podTemplate: {spec: {initContainers: [{name: i}], topologySpreadConstraints: [{maxSkew: 1, topologyKey: z}], affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: []}]}}}}}}]
            """)
    void aValueOfTheWrongTypeAnywhereIsAnInputErrorAndNoCrash(String kind, String spec) {
        ObjectNode sound = sample(kind, spec);
        WatchedKind watched = WatchedKinds.find(sound.get("apiVersion").asText(), kind);
        for (String pointer : pointers(sound.get("spec"), "/spec").toList()) {
            for (Object wrong : List.of(7, "text", List.of(7), Map.of("", 7))) {
                JsonNode broken = Patches.apply(List.of(PatchOperation.replace(pointer, wrong)), sound);

                assertThat(catchThrowable(() -> SubmittedObjects.workload(watched, broken, "shop")))
                        .as("%s at %s", wrong, pointer)
                        .satisfiesAnyOf(
                                thrown -> assertThat(thrown).isNull(),
                                thrown -> assertThat(thrown).isInstanceOf(InputException.class));
                assertThat(StoredObjects.read(watched, broken).object())
                        .as("%s at %s", wrong, pointer)
                        .isInstanceOf(Workload.class);
            }
        }
    }

    private static Stream<String> pointers(JsonNode node, String pointer) {
        Stream<String> inside = node.isArray()
                ? IntStream.range(0, node.size())
                        .boxed()
                        .flatMap(index -> pointers(node.get(index), pointer + "/" + index))
                : node.propertyStream()
                        .flatMap(field -> pointers(field.getValue(), pointer + PatchOperation.step(field.getKey())));
        return Stream.concat(Stream.of(pointer), inside);
    }

    @Test
    void whoeverDeclaresAKindVouchesForItsFields() {
        Scenario declared = withoutSsd()
                .settings(
                        "workloadKinds: [{group: argoproj.io, kind: Rollout, podSets: [{template: /spec/template}]}]");

        assertThat(declared.outcome(sample("Rollout", "podPatch: x"))).isEqualTo("never 0/1 selector-value");
    }
}
