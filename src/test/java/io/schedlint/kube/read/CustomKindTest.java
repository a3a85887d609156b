package io.schedlint.kube.read;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.advice.Advisor;
import io.schedlint.audit.Examiner;
import io.schedlint.audit.Fault;
import io.schedlint.audit.Subject;
import io.schedlint.engine.Submission;
import io.schedlint.engine.kinds.WorkloadKind;
import io.schedlint.kube.json.Patches;
import io.schedlint.model.Kind;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.workload.PodSet;
import io.schedlint.model.workload.Workload;
import io.schedlint.testing.Scenario;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The entry that CONTRIBUTING.md shows: a kind with two templates, which is only data. */
class CustomKindTest {
    private static final WatchedKind WIDGET = Workloads.watched(new WorkloadKind(
            new Kind("example.com", "Widget"),
            "widgets",
            "",
            new PodSet.Source("head", "/spec/head/template", "", ""),
            new PodSet.Source("worker", "/spec/workers/template", "/spec/workers/size", "")));

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            the counts add up       | requests: {cpu: 2} | 3 | requests: {cpu: 2}        | schedulable 4/4
            the sets share the room | requests: {cpu: 3} | 2 | requests: {cpu: 3}        | waits 2/3 no-room
            the worst verdict wins  | ''                 | 2 | nodeSelector: {disk: sdd} | never 1/3 selector-value
            """)
    void anObjectGetsOneJudgement(String rule, String head, int workers, String worker, String outcome) {
        assertThat(Scenario.summary(judge(widget(head, workers, worker)))).isEqualTo(outcome);
    }

    @Test
    void findingsAndFixesPointIntoTheSetAtFault() {
        ObjectNode widget = widget("nodeSelector: {disk: sdd}", 1, "");
        Judgement judgement = judge(widget);

        assertThat(judgement.findings().get(0).field()).isEqualTo("spec.head.template.spec.nodeSelector");
        assertThat(Scenario.summary(judge(Patches.apply(judgement.fixes().get(0).patch(), widget))))
                .isEqualTo("schedulable 2/2");
    }

    @Test
    void aFixForOneSetIsNoneIfAnotherStillFails() {
        assertThat(judge(widget("nodeSelector: {disk: sdd}", 1, "requests: {cpu: 5}"))
                        .fixes())
                .isEmpty();
    }

    @Test
    void aStoredOneIsAuditedAsOneRow() {
        Workload stored = (Workload) StoredObjects.read(WIDGET, widget("", 2, "nodeSelector: {disk: sdd}"))
                .object();
        Fault fault = new Examiner(
                        Scenario.nodes("a disk=ssd").view().edit().put(stored).build())
                .examine(Subject.of(stored))
                .fault();

        assertThat(fault.name() + " " + Scenario.summary(fault.judgement()))
                .isEqualTo("Widget shop/w never 1/3 selector-value");
    }

    private static ObjectNode widget(String head, int workers, String worker) {
        return Scenario.map(
                "metadata: {name: w, namespace: shop}, spec: {head: {template: {spec: %s}}, workers: {size: %d, template: {spec: %s}}}"
                        .formatted(Scenario.podSpec(head), workers, Scenario.podSpec(worker)));
    }

    private static Judgement judge(JsonNode widget) {
        return Advisor.judge(
                Scenario.nodes("a disk=ssd; b").view(),
                Submission.create(SubmittedObjects.workload(WIDGET, widget, "shop")),
                new Advisor.Options(Duration.ofMinutes(1), true, 3));
    }
}
