package io.schedlint.kube.read;

import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.nodes;
import static io.schedlint.testing.Scenario.workload;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Json;
import io.schedlint.engine.kinds.schema.KindSchema;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Typo;
import io.schedlint.testing.Scenario;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TyposTest {
    private static final String MODEL = "io.fabric8.kubernetes.api.model.";

    /** In the pointers, ~ is the pod's spec. */
    private static List<Typo> typos(String kind, String pointer, JsonNode fields) {
        ObjectNode document = workload(kind, "", "");
        KindSchema known = WatchedKinds.titled(kind).workloadKind();
        document.withObject(pointer.replace("~", known.sources().get(0).spec())).setAll((ObjectNode) fields);
        return Typos.find(known, known.sources().get(0), document);
    }

    @ParameterizedTest(name = "{0} {1} {2}")
    @CsvSource(delimiter = '|', textBlock = """
            Deployment | ~ | nodeselector: {a: b} | ~/nodeSelector
            Deployment | ~ | node_selectors: {a: b} | ~/nodeSelector
            Deployment | /spec | tolerations: [{key: a}] | ~/tolerations
            Deployment | /spec | toleration: [{key: a}] | ~/tolerations
            Deployment | /spec/template | affinity: {nodeAffinity: {}} | ~/affinity
            Deployment | /spec/template/metadata | nodeSelector: {a: b} | ~/nodeSelector
            Deployment | /spec/template | labels: {a: b} | /spec/template/metadata/labels
            Deployment | ~/containers/0 | nodeSelector: {a: b} | ~/nodeSelector
            Deployment | ~/containers/0 | requests: {cpu: 1} | ~/containers/0/resources/requests
            Deployment | ~/containers/0/resources | request: {cpu: 1} | ~/containers/0/resources/requests
            Deployment | ~/containers/0/resources | cpu: 1 | ~/containers/0/resources/limits/cpu ~/containers/0/resources/requests/cpu
            Deployment | /spec | resources: {requests: {cpu: 1}} | ~/containers/0/resources
            Deployment | ~ | podAntiAffinity: {a: b} | ~/affinity/podAntiAffinity
            Deployment | ~/affinity | topologySpreadConstraints: [{maxSkew: 1}] | ~/topologySpreadConstraints
            Deployment | ~/affinity/nodeAffinity | requiredDuringSchedulingIgnoreDuringExecution: {a: b} | ~/affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution
            Deployment | ~ | tolerations: [{key: a, efect: NoSchedule}] | ~/tolerations/0/effect
            Deployment | ~ | replicas: 3 | /spec/replicas
            Deployment | /spec | replica: 3 | /spec/replicas
            StatefulSet | ~ | volumeClaimTemplates: [{}] | /spec/volumeClaimTemplates
            CronJob | /spec/jobTemplate/spec | nodeSelector: {a: b} | ~/nodeSelector
            Pod | '' | nodeSelector: {a: b} | ~/nodeSelector
            Deployment | /spec | tolerations: [], nodeSelector: {}, priorityClassName: "" | ''
            Deployment | ~ | nodeSelector: {a: b}, nodeselector: {a: b} | ''
            Deployment | ~ | nodeSelector: {tolerations: a}, dnsPolicee: None | ''
            DaemonSet | /spec | replicas: 3 | ''
            """)
    void findsTheHome(String kind, String pointer, String fields, String homes) {
        String spec = WatchedKinds.titled(kind).workloadKind().sources().get(0).spec();
        assertThat(typos(kind, pointer, Scenario.map(fields)).stream()
                        .flatMap(typo -> typo.homes().stream())
                        .collect(Collectors.joining(" ")))
                .isEqualTo(homes.replace("~", spec));
    }

    /** The client's classes are made from Kubernetes' own schema. */
    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            Deployment | '' | apps.Deployment
            Deployment | /metadata | ObjectMeta
            Deployment | /spec | apps.DeploymentSpec
            ReplicaSet | /spec | apps.ReplicaSetSpec
            StatefulSet | /spec | apps.StatefulSetSpec
            DaemonSet | /spec | apps.DaemonSetSpec
            Job | /spec | batch.v1.JobSpec
            CronJob | /spec | batch.v1.CronJobSpec
            CronJob | /spec/jobTemplate | batch.v1.JobTemplateSpec
            CronJob | /spec/jobTemplate/spec | batch.v1.JobSpec
            StatefulSet | /spec/template/metadata | ObjectMeta
            Pod | /metadata | ObjectMeta
            Pod | ~ | PodSpec
            Job | ~ | PodSpec
            StatefulSet | ~ | PodSpec
            StatefulSet | ~/containers/0 | Container
            Job | ~/initContainers/0 | Container
            Pod | ~/containers/0/ports/0 | ContainerPort
            Pod | ~/containers/0/resources | ResourceRequirements
            Pod | ~/tolerations/0 | Toleration
            Pod | ~/topologySpreadConstraints/0 | TopologySpreadConstraint
            Pod | ~/affinity/nodeAffinity | NodeAffinity
            Pod | ~/affinity/podAffinity/requiredDuringSchedulingIgnoredDuringExecution/0 | PodAffinityTerm
            """)
    void noFieldOfKubernetesIsATypo(String kind, String pointer, String type) throws ClassNotFoundException {
        ObjectNode fields = Json.NODES.objectNode();
        for (String name : Class.forName(MODEL + type)
                .getAnnotation(JsonPropertyOrder.class)
                .value()) {
            fields.put(name, name);
        }
        assertThat(fields).isNotEmpty();
        assertThat(typos(kind, pointer, fields)).isEmpty();
    }

    @Test
    void itIsOnlyANote() {
        assertThat(nodes("node-1").outcome(deployment(1, "nodeselector: {disk: ssd}")))
                .isEqualTo("schedulable 1/1 misplaced-field");
    }

    @Test
    void whereThePodLacksTheFieldTheBestFixMovesIt() {
        Judgement judgement = nodes("node-1 team=a:NoSchedule")
                .judge(workload("Deployment", "tolerations: [{key: team, value: a}]", ""));
        assertThat(judgement.verdict()).isEqualTo(Verdict.NEVER);
        assertThat(judgement.fixes().get(0).description())
                .isEqualTo("move tolerations to spec.template.spec.tolerations");
    }
}
