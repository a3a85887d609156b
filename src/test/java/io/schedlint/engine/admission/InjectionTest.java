package io.schedlint.engine.admission;

import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.nodes;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.model.result.Judgement;
import io.schedlint.testing.Scenario;
import io.schedlint.testing.TestDocuments;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InjectionTest {
    private static final String LARGE = "requests: {cpu: 3800m}";
    private static final String MESHED =
            "containers: [{name: main}, {name: proxy, resources: {requests: {cpu: 500m}}}]";

    /** Its pod runs on a node of its own, with a proxy that its template lacks. */
    private static Scenario meshed(String namespaceLabels, String annotations) {
        ObjectNode running = annotated(deployment(1, ""), annotations);
        running.withObject("/metadata").put("name", "front");
        return nodes("a; own cpu:1")
                .with("v1", "Namespace", "shop", "metadata: {labels: {" + namespaceLabels + "}}")
                .runningAs(running, Scenario.podSpec(MESHED), "own");
    }

    private static ObjectNode annotated(ObjectNode workload, String annotations) {
        workload.withObject("/spec/template/metadata").set("annotations", Scenario.map(annotations));
        return workload;
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
  the namespace brings it          | istio-injection: enabled | ''                         | shop  | ''                                 | unknown
  the template declines it         | istio-injection: enabled | ''                         | shop  | sidecar.istio.io/inject: "false"   | schedulable
  another namespace with the label | istio-injection: enabled | ''                         | mesh  | ''                                 | unknown
  another namespace without it     | istio-injection: enabled | ''                         | plain | ''                                 | schedulable
  an annotation brings it          | ''                       | linkerd.io/inject: enabled | plain | linkerd.io/inject: enabled         | unknown
  a template without that          | ''                       | linkerd.io/inject: enabled | shop  | ''                                 | schedulable
  nothing shows what brings it     | ''                       | ''                         | shop  | ''                                 | unknown
  and then it stays at home        | ''                       | ''                         | mesh  | ''                                 | schedulable
  """)
    void aLearntProxyTipsThePodOverItsNode(
            String rule, String labels, String seen, String namespace, String annotations, String verdict) {
        ObjectNode workload = annotated(deployment(1, LARGE), annotations);
        workload.withObject("/metadata").put("namespace", namespace);
        Judgement judgement = meshed(labels, seen)
                .with("v1", "Namespace", "mesh", "metadata: {labels: {istio-injection: enabled}}")
                .judge(workload);

        assertThat(judgement.verdict().title()).isEqualTo(verdict);
        assertThat(judgement.findings().toString().contains("injected container proxy 500m"))
                .isEqualTo(verdict.equals("unknown"));
    }

    @Test
    void aProxyThatFitsIsNotMentioned() {
        assertThat(meshed("", "").outcome(deployment(1, "requests: {cpu: 1}"))).isEqualTo("schedulable 1/1");
    }

    @Test
    void aQuotaMayDemandWhatTheProxyLacks() {
        assertThat(meshed("", "").quota("hard: {limits.cpu: 20}").outcome(deployment(1, "limits: {cpu: 1}")))
                .isEqualTo("unknown 0/1 quota-unspecified pod-altered");
    }

    @Test
    void aDeclaredProxyIsCertainAndNoFixShrinksIt() {
        Judgement judgement = nodes("a")
                .settings("podAdditions: [{containers: [{name: proxy, resources: {requests: {cpu: 500m}}}]}]")
                .judge(deployment(1, LARGE));

        assertThat(Scenario.summary(judgement)).isEqualTo("never 0/1 request-too-large");
        assertThat(judgement.fixes().get(0).description())
                .startsWith("request cpu 3500m instead of 3800m for container main");
    }

    @ParameterizedTest(name = "{0} in {1}")
    @CsvSource(delimiter = '|', textBlock = """
  tolerations: [{operator: Exists}] | shop         | unknown
  tolerations: [{operator: Exists}] | tenant       | never
  tolerations: [{operator: Exists}] | tenant other | unknown
  schedulerName: own                | tenant       | never
  schedulerName: own                | tenant other | unknown
  """)
    void whatOneOtherNamespaceGivesItsPodsIsNoEvidence(String addition, String namespaces, String verdict) {
        Scenario altered = nodes("").runningAs(deployment(1, ""), Scenario.podSpec(addition), "a");
        Scenario cluster = nodes("a team:NoSchedule");
        for (String namespace : namespaces.split(" ")) {
            altered.objects()
                    .forEach(object -> cluster.with(TestDocuments.parse(
                            object.toString().replace("shop", namespace).replace("web", "front"))));
        }

        assertThat(cluster.judge(deployment(1, "")).verdict().title()).isEqualTo(verdict);
    }
}
