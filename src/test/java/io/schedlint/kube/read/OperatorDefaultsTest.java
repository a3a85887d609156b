package io.schedlint.kube.read;

import static io.schedlint.kube.read.OperatorSamples.cluster;
import static io.schedlint.kube.read.OperatorSamples.pod;
import static io.schedlint.kube.read.OperatorSamples.sample;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.testing.Scenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each operator makes of its resource's fields. The two nodes have 4 cpus and 8Gi each, and one zone. */
class OperatorDefaultsTest {
    private static final String HOST = "kubernetes.io/hostname";

    private static Scenario oneZone() {
        return cluster("a disk=ssd topology.kubernetes.io/zone=z1; b disk=ssd topology.kubernetes.io/zone=z1");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a limit is not Alertmanager's request   | Alertmanager  | replicas: 3, resources: {limits: {memory: 64Gi}} | schedulable 3/3
            a limit below that request is refused   | Alertmanager  | resources: {limits: {memory: 128Mi}} | unknown 1/1 not-modelled
            nor is it the reloader's request        | Alertmanager  | containers: [{name: config-reloader, resources: {limits: {memory: 64Gi}}}] | schedulable 1/1
            an init container counts                | Alertmanager  | initContainers: [{name: warm, resources: {requests: {cpu: 5}}}] | never 0/1 request-too-large
            the host's network has one port a node  | Alertmanager  | replicas: 3, hostNetwork: true | never 2/3 host-port
            a volume's claim must exist             | Alertmanager  | volumes: [{name: v, persistentVolumeClaim: {claimName: gone}}] | waits 0/1 claim-missing
            ephemeral storage needs its class       | Alertmanager  | storage: {ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], storageClassName: gone, resources: {requests: {storage: 1Gi}}}}}} | waits 0/1 claim-unbound
            zero shards are one                     | Prometheus    | shards: 0 | schedulable 2/2
            Thanos is a sidecar                     | Prometheus    | thanos: {resources: {requests: {cpu: 5}}} | never 0/4 request-too-large
            OnResource selects all shards           | Prometheus    | topologySpreadConstraints: [{maxSkew: 1, minDomains: 2, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, additionalLabelSelectors: OnResource}] | never 1/4 topology-spread
            OnShard does not                        | Prometheus    | topologySpreadConstraints: [{maxSkew: 2, minDomains: 2, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, additionalLabelSelectors: OnShard}] | unknown 4/4 not-modelled
            a node set's resources count            | Elasticsearch | nodeSets: [{name: all, count: 1, resources: {limits: {memory: 64Gi}}}] | never 0/1 request-too-large
            they replace the template's             | Elasticsearch | nodeSets: [{name: all, count: 1, resources: {requests: {cpu: 1}}, podTemplate: {spec: {containers: [{name: elasticsearch, resources: {requests: {cpu: 64}}}]}}}] | schedulable 1/1
            a sidecar inherits them                 | Elasticsearch | nodeSets: [{name: all, count: 1, resources: {requests: {cpu: 3}}, podTemplate: {spec: {initContainers: [{name: side, restartPolicy: Always}]}}}] | never 0/1 request-too-large
            zone awareness runs in one zone         | Elasticsearch | nodeSets: [{name: all, count: 3, zoneAwareness: {}}] | schedulable 3/3
            but not in zones that are not there     | Elasticsearch | nodeSets: [{name: all, count: 3, zoneAwareness: {zones: [east, west]}}] | never 0/3 selector-value
            and binds the other node sets too       | Elasticsearch | nodeSets: [{name: aware, zoneAwareness: {topologyKey: rack}}, {name: plain, count: 1}] | never 0/1 selector-key topology-key
            pvcTemplate names the class             | Cluster       | storage: {size: 1Gi, pvcTemplate: {storageClassName: gone}} | waits 0/2 claim-unbound
            storageClass replaces it                | Cluster       | storage: {storageClass: standard, pvcTemplate: {storageClassName: gone, resources: {requests: {storage: 1Gi}}}} | schedulable 2/2
            a tablespace has a claim                | Cluster       | tablespaces: [{name: t, storage: {size: 1Gi, storageClass: gone}}] | waits 0/2 claim-unbound
            each pod of a group has its claims      | LeaderWorkerSet | leaderWorkerTemplate: {workerTemplate: {spec: {containers: [{name: m}]}}, volumeClaimTemplates: [{metadata: {name: d}, spec: {storageClassName: gone}}]} | waits 0/2 claim-unbound
            an older Kafka has brokers of its own   | Kafka         | kafka: {replicas: 3}, zookeeper: {replicas: 3}, entityOperator: null | schedulable 6/6
            which need the rack's label             | Kafka         | kafka: {replicas: 3, rack: {topologyKey: rack}}, zookeeper: {replicas: 3}, entityOperator: null | never 3/6 selector-key
            without ZooKeeper its pools have them   | Kafka         | kafka: {replicas: 3}, entityOperator: null | schedulable 0/0
            HTTPMode makes no submitter             | RayJob        | submissionMode: HTTPMode | schedulable 2/2
            the default submitter is a pod          | RayJob        | submitterPodTemplate: null | schedulable 3/3
            SidecarMode puts it in the head         | RayJob        | submissionMode: SidecarMode, rayClusterSpec: {headGroupSpec: {template: {spec: {containers: [{name: m, resources: {requests: {cpu: 3800m}}}]}}}} | never 0/1 request-too-large
            a selected cluster is not made          | RayJob        | clusterSelector: {ray.io/cluster: ray} | schedulable 1/1
            the autoscaler is in the head           | RayCluster    | enableInTreeAutoscaling: true, autoscalerOptions: {resources: {requests: {cpu: 5}}}, workerGroupSpecs: [] | never 0/1 request-too-large
            KEDA keeps its minimum running          | ScaledJob     | minReplicaCount: 2 | schedulable 6/6
            and starts no Job past its maximum      | ScaledJob     | maxReplicaCount: 0 | schedulable 0/0
            max-scale caps the initial scale        | Service       | template: {metadata: {annotations: {autoscaling.knative.dev/initial-scale: '9', autoscaling.knative.dev/maxScale: '2'}}, spec: {containers: [{image: a}]}} | schedulable 2/2
            the queue proxy's request counts        | Service       | template: {metadata: {annotations: {queue.sidecar.serving.knative.dev/cpu-resource-request: '5'}}, spec: {containers: [{image: a}]}} | never 0/1 request-too-large
            Knative may default a request           | Service       | template: {spec: {containers: [{image: a, resources: {limits: {cpu: 5}}}]}} | unknown 0/1 request-too-large pod-altered
            but replaces none                       | Service       | template: {spec: {containers: [{image: a, resources: {requests: {cpu: 5}}}]}} | never 0/1 request-too-large
            """)
    void eachOperatorsOwnRules(String rule, String kind, String spec, String outcome) {
        assertThat(oneZone().outcome(sample(kind, spec))).isEqualTo(outcome);
    }

    @ParameterizedTest(name = "{0} {3}")
    @CsvSource(delimiter = '|', textBlock = """
            KafkaNodePool | roles: [broker]     | /spec/template/pod | strimzi.io/broker-role: 'true'                    | never
            KafkaNodePool | roles: [controller] | /spec/template/pod | strimzi.io/broker-role: 'true'                    | schedulable
            KafkaNodePool | ''                  | /spec/template/pod | strimzi.io/controller-name: bus-brokers           | unknown
            KafkaNodePool | ''                  | /spec/template/pod | app: redis                                        | schedulable
            Prometheus    | ''                  | /spec              | operator.prometheus.io/name: metrics              | never
            Prometheus    | ''                  | /spec              | operator.prometheus.io/shard: '0'                 | unknown
            Alertmanager  | replicas: 3         | /spec              | app.kubernetes.io/managed-by: prometheus-operator | never
            Service       | ''                  | /spec/template/spec | serving.knative.dev/configuration: hello         | never
            RayCluster    | ''                  | /spec/workerGroupSpecs/0/template/spec | ray.io/is-ray-node: 'yes'     | never
            Rollout       | strategy: {blueGreen: {activeMetadata: {labels: {role: active}}}} | /spec/template/spec | role: active | unknown
            Elasticsearch | nodeSets: [{name: all, count: 3}] | /spec/nodeSets/0/podTemplate/spec | elasticsearch.k8s.elastic.co/node-master: 'true' | never
            Elasticsearch | nodeSets: [{name: all, count: 3, config: {node.roles: [data]}}] | /spec/nodeSets/0/podTemplate/spec | elasticsearch.k8s.elastic.co/node-master: 'true' | schedulable
            """)
    void antiAffinitySeesTheLabelsThatTheOperatorSets(
            String kind, String spec, String pointer, String label, String verdict) {
        ObjectNode resource = sample(kind, spec);
        resource.withObject(pointer).setAll(Scenario.map(Scenario.avoiding(label, HOST)));

        assertThat(cluster().judge(resource).verdict().title()).isEqualTo(verdict);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            tolerations are inherited             | template: {pod: {tolerations: [{operator: Exists}]}} | template: {kafkaContainer: {}} | schedulable 3/3
            unless the pool has its own pod       | template: {pod: {tolerations: [{operator: Exists}]}} | template: {pod: {}}            | never 0/3 taint
            a Kafka without any gives none        | version: 4.1.0                                       | template: null                 | never 0/3 taint shared-template
            a broker needs the rack's label       | rack: {topologyKey: rack}, template: {pod: {tolerations: [{operator: Exists}]}} | template: null, roles: [broker]     | never 0/3 selector-key shared-template
            a controller does not                 | rack: {topologyKey: rack}, template: {pod: {tolerations: [{operator: Exists}]}} | template: null, roles: [controller] | schedulable 3/3
            so are the resources of older Kafkas  | resources: {requests: {cpu: 5}}, template: {pod: {tolerations: [{operator: Exists}]}} | template: null | never 0/3 request-too-large shared-template
            and what is not known about the Kafka | template: {pod: {runtimeClassName: gvisor}}          | template: null                 | unknown 0/3 not-modelled
            """)
    void aNodePoolInheritsFromItsKafka(String rule, String ofKafka, String ofPool, String outcome) {
        ObjectNode kafka = sample("Kafka", "entityOperator: null, kafka: {" + ofKafka + "}");
        kafka.withObject("/metadata").put("name", "bus");
        ObjectNode pool = sample("KafkaNodePool", ofPool);

        assertThat(cluster("a kafka:NoSchedule").with(kafka).outcome(pool)).isEqualTo(outcome);
        assertThat(Scenario.summary(
                        cluster("a kafka:NoSchedule").judgeRelease(pool, kafka).get(0)))
                .isEqualTo(outcome);
    }

    @Test
    void aKafkaThatIsNotInViewMayTolerateAnything() {
        assertThat(cluster().outcome(sample("KafkaNodePool", "template: null"))).isEqualTo("schedulable 3/3");
        assertThat(cluster("a kafka:NoSchedule").outcome(sample("KafkaNodePool", "template: null")))
                .isEqualTo("unknown 0/3 taint pod-altered");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a RuntimeClass tolerates the taint | sandbox | ''                 | unknown
            it tolerates another               | other   | ''                 | never
            the pod is too large anyway        | sandbox | requests: {cpu: 5} | never
            """)
    void knativeMayGiveThePodARuntimeClass(String rule, String tolerated, String podSpec, String verdict) {
        ObjectNode service = sample("Service");
        service.withObject("/spec/template").set("spec", Scenario.podSpec(podSpec));
        Scenario sandboxed = cluster("a sandbox:NoSchedule")
                .with(
                        "node.k8s.io/v1",
                        "RuntimeClass",
                        "gvisor",
                        "handler: runsc, scheduling: {tolerations: [{operator: Exists, key: " + tolerated + "}]}");

        assertThat(sandboxed.judge(service).verdict().title()).isEqualTo(verdict);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a sidecar may lift the pod over a minimum | type: Pod, min: {memory: 250Mi}       | ssd | unknown
            another proof still holds                 | type: Pod, min: {memory: 250Mi}       | sdd | never
            it cannot lift another container          | type: Container, min: {memory: 250Mi} | ssd | never
            or bring the pod under a maximum          | type: Pod, max: {memory: 300Mi}       | ssd | never
            """)
    void aLowerBoundProvesNothingAgainstAMinimum(String rule, String item, String disk, String verdict) {
        ObjectNode alerts = sample(
                "Alertmanager",
                "nodeSelector: {disk: " + disk + "}, resources: {requests: {memory: 200Mi}, limits: {memory: 400Mi}}");

        assertThat(cluster().limitRange("sizes", item).judge(alerts).verdict().title())
                .isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            canary: {}                                                  | schedulable
            blueGreen: {}                                               | waits
            canary: {trafficRouting: {istio: {}}}                       | waits
            canary: {trafficRouting: {istio: {}}, dynamicStableScale: true} | schedulable
            """)
    void someRolloutsKeepAllTheirOldPodsUntilTheNewOnesRun(String strategy, String verdict) {
        ObjectNode stored = sample("Rollout", "replicas: 1, strategy: {" + strategy + "}");
        stored.withObject("/spec/template").set("spec", Scenario.podSpec("requests: {cpu: 3}"));
        ObjectNode changed = stored.deepCopy();
        changed.withObject("/spec/template/spec/containers/0").put("image", "app:2");
        Scenario full = cluster("a")
                .with(stored)
                .with(pod("own", "a", "kind: Rollout, name: rollout", "", "requests: {cpu: 3}"));

        assertThat(full.outcome(stored)).isEqualTo("schedulable 1/1");
        assertThat(full.judge(changed).verdict().title()).isEqualTo(verdict);
    }

    @Test
    void aSidecarMayKeepThePodOutOfAQuotaForBestEffortPods() {
        Scenario noBestEffort = cluster().quota("hard: {pods: 0}, scopes: [BestEffort]");

        assertThat(noBestEffort
                        .judge(sample("Prometheus", "resources: null, containers: []"))
                        .verdict())
                .isEqualTo(Verdict.UNKNOWN);
        assertThat(noBestEffort.judge(sample("Rollout")).verdict()).isEqualTo(Verdict.NEVER);
    }

    @Test
    void aFixGoesToTheFieldThatWins() {
        ObjectNode search =
                sample("Elasticsearch", "nodeSets: [{name: all, count: 1, resources: {requests: {cpu: 5}}}]");

        assertThat(cluster().judge(search).fixes().get(0).patch())
                .map(PatchOperation::path)
                .containsExactly("/spec/nodeSets/0/resources/requests/cpu");
    }
}
