package io.schedlint.kube.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.audit.Audit;
import io.schedlint.cluster.ClusterView;
import io.schedlint.config.SettingsFile;
import io.schedlint.document.json.Patches;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.settings.Settings;
import io.schedlint.testing.Scenario;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Kinds that people declare, and those that nobody has. */
class CustomKindTest {
    private static final String DECLARED = """
            workloadKinds:
              - group: example.com
                kind: Widget
                podSets:
                  - {name: head, template: /spec/head/template}
                  - {name: workers, template: /spec/workers/template, replicas: /spec/workers/size}
            """;

    private static Scenario cluster() {
        return Scenario.nodes("a disk=ssd; b").settings(DECLARED);
    }

    private static ObjectNode widget(String head, int workers, String worker) {
        return Scenario.map(
                "apiVersion: example.com/v1, kind: Widget, metadata: {name: w, namespace: shop}, spec: {head: {template: {spec: %s}}, workers: {size: %d, template: {spec: %s}}}"
                        .formatted(Scenario.podSpec(head), workers, Scenario.podSpec(worker)));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            the counts add up       | requests: {cpu: 2} | 3 | requests: {cpu: 2}        | schedulable 4/4
            the sets share the room | requests: {cpu: 3} | 2 | requests: {cpu: 3}        | never 2/3 total-capacity
            the worst verdict wins  | ''                 | 2 | nodeSelector: {disk: sdd} | never 1/3 selector-value
            """)
    void anObjectGetsOneJudgement(String rule, String head, int workers, String worker, String outcome) {
        assertThat(cluster().outcome(widget(head, workers, worker))).isEqualTo(outcome);
    }

    @Test
    void findingsAndFixesPointIntoTheSetAtFault() {
        ObjectNode widget = widget("nodeSelector: {disk: sdd}", 1, "");
        Judgement judgement = cluster().judge(widget);

        assertThat(judgement.findings().get(0).field()).isEqualTo("spec.head.template.spec.nodeSelector");
        assertThat(judgement.findings().get(0).message()).startsWith("head: ");
        assertThat(cluster().outcome(Patches.apply(judgement.fixes().get(0).patch(), widget)))
                .isEqualTo("schedulable 2/2");
    }

    @Test
    void aFixForOneSetIsNoneIfAnotherStillFails() {
        assertThat(cluster()
                        .judge(widget("nodeSelector: {disk: sdd}", 1, "requests: {cpu: 5}"))
                        .fixes())
                .isEmpty();
    }

    @Test
    void aStoredOneIsAuditedAsOneRow() {
        ClusterView view =
                cluster().with(widget("", 2, "nodeSelector: {disk: sdd}")).view();

        assertThat(Audit.of(view, Settings.DEFAULTS, null, Instant.EPOCH).faults())
                .map(fault -> fault.name() + " " + Scenario.summary(fault.judgement()))
                .containsExactly("Widget shop/w never 1/3 selector-value");
    }

    @Test
    void aPointerThatLeadsNowhereIsNotASilentPass() {
        ObjectNode widget = widget("", 1, "");
        widget.putObject("spec");

        assertThat(cluster().judge(widget).findings())
                .singleElement()
                .asString()
                .contains("no pod template at /spec/head/template");
    }

    @Test
    void aNamesakeOfABuiltInKindKeepsItsPodsApart() {
        ObjectNode own = Scenario.workload("StatefulSet", "replicas: 1", "requests: {cpu: 3}");
        ObjectNode namesake = own.deepCopy().put("apiVersion", "apps.kruise.io/v1beta1");
        Scenario cluster = Scenario.nodes("a")
                .running(own, "a")
                .settings(
                        "workloadKinds: [{group: apps.kruise.io, kind: StatefulSet, podSets: [{template: /spec/template}]}]");

        assertThat(cluster.outcome(namesake)).isEqualTo("waits 0/1 no-room");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a slip is told and not proved | nodeSelector: {disk: sdd} | unknown 1/2 selector-value not-modelled
            so is a size                  | requests: {cpu: 9}        | unknown 1/2 request-too-large not-modelled
            a sound template is one pod   | ''                        | schedulable 2/2
            """)
    void anUndeclaredKindIsJudgedByItsTemplates(String rule, String worker, String outcome) {
        assertThat(Scenario.nodes("a disk=ssd").outcome(widget("", 7, worker))).isEqualTo(outcome);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "apiVersion: example.com/v1, kind: Widget, spec: {size: 3}",
                "apiVersion: example.com/v1, kind: Widget, spec: {like: {spec: {containers: [{resources: {limits: {cpu: '?*'}}}]}}}",
                "apiVersion: kyverno.io/v1, kind: Policy, spec: {pattern: {spec: {containers: [{name: '*'}]}}}",
                "apiVersion: v1, kind: Service, spec: {ports: [{port: 80}]}"
            })
    void whatShowsNoSignOfMakingPodsIsPassedOver(String object) {
        assertThat(Scenario.nodes("a").judgeRelease(Scenario.map("metadata: {name: w}, " + object)))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "argoproj.io/v1alpha1, Workflow",
        "tekton.dev/v1, TaskRun",
        "sparkoperator.k8s.io/v1beta2, SparkApplication",
        "serving.kserve.io/v1beta1, InferenceService",
        "trainer.kubeflow.org/v1alpha1, TrainJob",
        "kubevirt.io/v1, VirtualMachine"
    })
    void aKindThatCannotBeJudgedIsListedAsSuch(String apiVersion, String kind) {
        Judgement judgement = Scenario.nodes("a")
                .judge(Scenario.map("metadata: {generateName: w-}, spec: {}")
                        .put("apiVersion", apiVersion)
                        .put("kind", kind));

        assertThat(judgement.verdict()).isEqualTo(Verdict.UNKNOWN);
        assertThat(judgement.findings())
                .singleElement()
                .asString()
                .contains("in a way that schedlint does not simulate");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            group: example.com           | group: example.com/v1      | 2:5: workloadKinds[0].group: must be an API group without
            kind: Widget                 | kind: widget               | 3:5: workloadKinds[0].kind: must be a kind as
            template: /spec/head/        | template: spec.head.       | 5:22: workloadKinds[0].podSets[0].template: must be a JSON Pointer
            replicas:                    | replcias:                  | did you mean replicas?
            workers/size                 | '*/*/size'                 | may contain at most one *
            , template: /spec/head/template | ''                      | podSets[0].template: is missing
            """)
    void aWrongEntryIsRefusedWithItsLine(String right, String wrong, String message) {
        assertThatThrownBy(() -> SettingsFile.parse(DECLARED.replace(right, wrong), "settings.yaml"))
                .hasMessageStartingWith("settings.yaml:")
                .hasMessageContaining(message);
    }
}
