package io.schedlint.kube.read;

import static io.schedlint.kube.read.OperatorSamples.cluster;
import static io.schedlint.kube.read.OperatorSamples.pod;
import static io.schedlint.kube.read.OperatorSamples.sample;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.audit.Audit;
import io.schedlint.cluster.ClusterView;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Patches;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.settings.Settings;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.testing.Scenario;
import io.schedlint.testing.TestDocuments;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The built-in custom kinds. */
class OperatorsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Rollout          | 2 | spec.template.spec.nodeSelector
            CloneSet         | 2 | spec.template.spec.nodeSelector
            DeploymentConfig | 2 | spec.template.spec.nodeSelector
            ScaledJob        | 3 | spec.jobTargetRef.template.spec.nodeSelector
            JobSet           | 7 | spec.replicatedJobs[1].template.spec.template.spec.nodeSelector
            LeaderWorkerSet  | 6 | spec.leaderWorkerTemplate.workerTemplate.spec.nodeSelector
            RayCluster       | 5 | spec.workerGroupSpecs[0].template.spec.nodeSelector
            RayJob           | 3 | spec.rayClusterSpec.headGroupSpec.template.spec.nodeSelector
            PyTorchJob       | 3 | spec.pytorchReplicaSpecs.Worker.template.spec.nodeSelector
            Service          | 3 | spec.template.spec.nodeSelector
            Cluster          | 2 | spec.affinity.nodeSelector
            Kafka            | 1 | spec.entityOperator.template.pod.affinity.nodeAffinity
            KafkaNodePool    | 3 | spec.template.pod.affinity.nodeAffinity
            Prometheus       | 4 | spec.nodeSelector
            Alertmanager     | 1 | spec.nodeSelector
            Elasticsearch    | 3 | spec.nodeSets[1].podTemplate.spec.nodeSelector
            """)
    void aSoundOneRunsAndATypoIsMendedInTheResourceItself(String kind, int pods, String field) {
        JsonNode slipped = TestDocuments.parse(sample(kind).toString().replace("ssd", "sdd"));
        Judgement judgement = cluster().judge(slipped);

        assertThat(cluster().outcome(sample(kind))).isEqualTo("schedulable " + pods + "/" + pods);
        assertThat(judgement.verdict()).isEqualTo(Verdict.NEVER);
        assertThat(judgement.findings().get(0).field()).startsWith(field);
        assertThat(Patches.apply(judgement.fixes().get(0).patch(), slipped)).isEqualTo(sample(kind));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            required keeps instances apart      | Cluster       | instances: 3                                                              | never 2/3 anti-affinity
            unless it is switched off           | Cluster       | instances: 3, affinity: {podAntiAffinityType: required, enablePodAntiAffinity: false} | schedulable 3/3
            by default it is a preference       | Cluster       | instances: 3, affinity: {}                                                | schedulable 3/3
            its storage class must exist        | Cluster       | storage: {size: 1Gi, storageClass: standrad}                              | waits 0/2 claim-unbound
            a rule finds the operator's labels  | Prometheus    | affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {prometheus: metrics}}}]}} | never 2/4 anti-affinity
            a label that we lack may narrow it  | Prometheus    | affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {}, matchLabelKeys: [operator.prometheus.io/shard]}]}} | unknown 0/4 not-modelled
            with no patch its resources count   | Prometheus    | containers: []                                                            | never 0/4 request-too-large
            a node set asks for 2Gi by default  | Elasticsearch | nodeSets: [{name: all, count: 9}]                                        | never 8/9 total-capacity
            unless it states anything           | Elasticsearch | nodeSets: [{name: all, count: 9, podTemplate: {spec: {containers: [{name: elasticsearch, resources: {requests: {cpu: 1m}}}]}}}] | schedulable 9/9
            a suspended one wants nothing       | RayCluster    | suspend: true                                                             | schedulable 0/0
            so does a job on another's cluster  | RayJob        | clusterSelector: {ray.io/cluster: ray}, submissionMode: HTTPMode          | schedulable 0/0
            a leader may be like its workers    | LeaderWorkerSet | leaderWorkerTemplate: {size: 4, workerTemplate: {spec: {containers: [{name: m}]}}} | schedulable 8/8
            a Job's pods may take turns         | ScaledJob     | jobTargetRef: {parallelism: 3, template: {spec: {containers: [{name: m, resources: {requests: {cpu: 3}}}]}}} | waits 2/3 total-capacity
            those of a training may not         | PyTorchJob    | pytorchReplicaSpecs: {Master: {replicas: 3, template: {spec: {containers: [{name: m, resources: {requests: {cpu: 3}}}]}}}} | never 2/3 total-capacity
            a template that is not found        | Rollout       | template: null, workloadRef: {apiVersion: apps/v1, kind: Deployment, name: web} | unknown 0/2 not-modelled
            """)
    void eachOperatorsOwnRules(String rule, String kind, String spec, String outcome) {
        assertThat(cluster().outcome(sample(kind, spec))).isEqualTo(outcome);
    }

    @Test
    void aRolloutBorrowsFromTheReleaseOrTheCluster() {
        ObjectNode rollout =
                sample("Rollout", "template: null, workloadRef: {apiVersion: apps/v1, kind: Deployment, name: web}");
        ObjectNode templateSource = Scenario.deployment(0, "nodeSelector: {disk: sdd}");

        assertThat(Scenario.summary(
                        cluster().judgeRelease(rollout, templateSource).get(0)))
                .isEqualTo("never 0/2 selector-value shared-template");
        assertThat(cluster().with(templateSource).outcome(rollout))
                .isEqualTo("never 0/2 selector-value shared-template");
        assertThat(cluster()
                        .with(templateSource)
                        .judgeRelease(rollout, Scenario.deployment(0, ""))
                        .get(0)
                        .verdict())
                .isEqualTo(Verdict.SCHEDULABLE);
    }

    @Test
    void aFixMakesTheFieldsThatTheResourceLacks() {
        Scenario tainted = cluster("a db:NoSchedule; b db:NoSchedule");
        ObjectNode postgres = sample("Cluster", "affinity: null");
        JsonNode fixed = Patches.apply(tainted.judge(postgres).fixes().get(0).patch(), postgres);

        assertThat(fixed.at("/spec/affinity/tolerations/0/key").asText()).isEqualTo("db");
        assertThat(tainted.outcome(fixed)).isEqualTo("schedulable 2/2");
    }

    @Test
    void whatTheOperatorMayAddIsNotHeldAgainstIt() {
        Scenario strict = cluster()
                .with(
                        "v1",
                        "Namespace",
                        "shop",
                        "metadata: {labels: {pod-security.kubernetes.io/enforce: restricted}}");

        assertThat(strict.outcome(sample("Cluster"))).isEqualTo("schedulable 2/2");
        assertThat(strict.outcome(sample("Rollout"))).isEqualTo("waits 0/2 pod-security");
        assertThat(cluster()
                        .quota("hard: {requests.cpu: 9}")
                        .judge(sample("Cluster"))
                        .verdict())
                .isEqualTo(Verdict.UNKNOWN);
        assertThat(cluster()
                        .quota("hard: {requests.cpu: 9}")
                        .judge(sample("Rollout"))
                        .verdict())
                .isEqualTo(Verdict.NEVER);
    }

    @Test
    void claimsThatExistAreNotMadeAgain() {
        Scenario noClass = Scenario.nodes("a disk=ssd; b disk=ssd");

        assertThat(noClass.judge(sample("Prometheus")).verdict()).isEqualTo(Verdict.WAITS);
        assertThat(noClass.boundClaim("prometheus-metrics-db-prometheus-metrics-0", "disk", "")
                        .outcome(sample("Prometheus")))
                .isEqualTo("schedulable 4/4");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            by their owner  | Cluster       | instances: 1 | kind: Cluster, name: pg                | ''
            by their labels | KafkaNodePool | replicas: 1  | kind: StrimziPodSet, name: bus-brokers | strimzi.io/pool-name: brokers, strimzi.io/kind: Kafka
            """)
    void anUpdateHasTheRoomOfItsOwnPods(String rule, String kind, String one, String owner, String labels) {
        Scenario full = cluster("a disk=ssd").with(pod("own", "a", owner, labels, "requests: {cpu: 3}"));
        ObjectNode larger = sample(kind, one + ", resources: {requests: {cpu: 4}}");

        assertThat(full.outcome(larger)).as("in a file that lacks the resource").isEqualTo("schedulable 1/1");
        assertThat(full.with(sample(kind, one + ", resources: {requests: {cpu: 3}}"))
                        .outcome(larger))
                .isEqualTo("schedulable 1/1");
    }

    @Test
    void aFinishedOneWantsNothing() {
        ObjectNode done = TestDocuments.objects(
                        sample("JobSet").toString().replace("False", "True").replace("ssd", "sdd"))
                .get(0);

        assertThat(Audit.of(cluster().with(done).view(), Settings.DEFAULTS, null, Instant.EPOCH)
                        .faults())
                .isEmpty();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            the resource is at fault, and gets the fix | sdd | ''                 | Alertmanager shop/alerts never 0/1 selector-value | /spec/nodeSelector/disk
            only its real pods are                     | ssd | requests: {cpu: 5} | Alertmanager shop/alerts never 0/1 request-too-large      | ''
            """)
    void theAuditHasOneRowForAResourceAndWhatWasMadeOfIt(
            String rule, String disk, String real, String row, String patched) {
        ObjectNode set = Scenario.workload("StatefulSet", "replicas: 1", real);
        set.withObject("/metadata")
                .setAll(
                        Scenario.map(
                                "ownerReferences: [{controller: true, apiVersion: monitoring.coreos.com/v1, kind: Alertmanager, name: alerts}]"));
        ClusterView view = cluster()
                .with(sample("Alertmanager", "nodeSelector: {disk: " + disk + "}"))
                .running(set, "a")
                .view();
        Audit audit = Audit.of(view, Settings.DEFAULTS, null, Instant.EPOCH).withFixes(view);

        assertThat(audit.workloads()).isEqualTo(1);
        assertThat(audit.faults())
                .map(fault -> fault.name() + " " + Scenario.summary(fault.judgement()))
                .containsExactly(row);
        assertThat(audit.faults().get(0).judgement().fixes().stream()
                        .flatMap(fix -> fix.patch().stream())
                        .map(PatchOperation::path)
                        .findFirst()
                        .orElse(""))
                .isEqualTo(patched);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            resources: {requests: {cpu: lots}} | spec.resources.requests.cpu
            nodeSelector: [disk]               | spec.nodeSelector: must be a map
            replicas: two                      | spec.replicas: must be a whole number
            podMetadata: {labels: 3}           | spec.podMetadata.labels: must be a map
            """)
    void badInputIsToldWhereItIsWritten(String spec, String message) {
        assertThatThrownBy(() -> cluster().judge(sample("Alertmanager", spec)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void postgresPrefersToKeepApartByItself() {
        assertThat(cluster()
                        .judge(sample("Cluster", "instances: 3"))
                        .fixes()
                        .get(0)
                        .patch())
                .containsExactly(PatchOperation.remove("/spec/affinity/podAntiAffinityType"));
    }
}
