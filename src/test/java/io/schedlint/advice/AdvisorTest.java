package io.schedlint.advice;

import static io.schedlint.testing.Scenario.ONE_PER_NODE;
import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.joining;
import static io.schedlint.testing.Scenario.nodes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.model.Labels;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.testing.Scenario;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class AdvisorTest {
    @ParameterizedTest(name = "ignoring {0} leaves {1}")
    @CsvSource({
        "all, SCHEDULABLE",
        "selector-value, NEVER",
        "'selector-value, request-too-large', SCHEDULABLE",
        "taint, NEVER"
    })
    void theAnnotationWaivesFindingsButNotTheVerdict(String codes, Verdict effective) {
        ObjectNode workload = deployment(1, "nodeSelector: {disk: sdd}, requests: {cpu: 5}");
        workload.withObject("/metadata/annotations").put("schedlint.io/ignore", codes);

        Judgement judgement = nodes("a disk=ssd").judge(workload);

        assertThat(judgement.verdict()).isEqualTo(Verdict.NEVER);
        assertThat(judgement.effectiveVerdict()).isEqualTo(effective);
    }

    static Stream<Arguments> blockedByAnotherNamespace() {
        String port = "ports: [{containerPort: 80, hostPort: 80}]";
        String everywhere = ONE_PER_NODE.replace("topologyKey", "namespaceSelector: {}, topologyKey");
        return Stream.of(
                arguments("room", "requests: {cpu: 3}", "requests: {cpu: 3}"),
                arguments("a port", port, port),
                arguments("its own anti-affinity", "", everywhere),
                arguments("their anti-affinity", everywhere, ""),
                arguments(
                        "preemption",
                        "requests: {cpu: 3}",
                        "priorityClassName: system-node-critical, requests: {cpu: 3}"),
                arguments("a partner", "", joining("tier: db", Labels.HOSTNAME)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("blockedByAnotherNamespace")
    void namesOtherNamespacesOnlyWhenAllowed(String cause, String theirs, String ours) {
        Scenario cluster = nodes("a").pod("secret/secret-pod", "a", "app: web, tier: db", theirs);

        assertThat(cluster.judge(deployment(1, ours)).toString()).contains("secret");
        cluster.options(new Advisor.Options(Duration.ofMinutes(1), false, 3));
        assertThat(cluster.judge(deployment(1, ours)).toString()).doesNotContain("secret");
    }

    @Test
    void aNodeCountsOnceInTheDropouts() {
        Judgement judgement = nodes("a; b cordoned").judge(deployment(1, "requests: {cpu: 5, memory: 9Gi}"));

        assertThat(judgement.dropouts())
                .containsExactly(
                        new Judgement.Dropout("NodeUnschedulable", "node(s) were unschedulable", 1),
                        new Judgement.Dropout("NodeResourcesFit", "Insufficient cpu, Insufficient memory", 1));
        assertThat(judgement.findings().get(0).field()).isEqualTo("spec.template.spec.containers[0].resources");
    }
}
