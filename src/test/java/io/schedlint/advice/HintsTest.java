package io.schedlint.advice;

import static io.schedlint.testing.Scenario.ONE_PER_NODE;
import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.nodes;
import static io.schedlint.testing.Scenario.spread;
import static io.schedlint.testing.Scenario.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.schedlint.engine.Submission;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.model.Labels;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.workload.Workload;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class HintsTest {
    private static final String SPREAD = spread(Labels.HOSTNAME, "minDomains: 3");

    @Test
    void matchLabelKeysIsNotHintedWhereTheOldPodsOwnRuleStillKeepsTheNewOnesAway() {
        Judgement judgement = nodes("a; b")
                .running(deployment(2, ONE_PER_NODE), "a", "b")
                .judge(deployment(2, "image: 'app:2', " + ONE_PER_NODE));
        assertThat(hint(judgement, Code.ROLLOUT_DEADLOCK))
                .isEqualTo("set maxUnavailable to 1, or make room for the maxSurge pod");
    }

    @Test
    void itIsHintedWhereItHelps() {
        Judgement judgement = nodes("a; b")
                .running(deployment(2, SPREAD), "a", "b")
                .judge(deployment(2, "image: 'app:2', " + SPREAD));
        assertThat(hint(judgement, Code.ROLLOUT_DEADLOCK)).contains("add matchLabelKeys: [pod-template-hash]");
        assertThat(hint(nodes("a; b").judge(deployment(2, ONE_PER_NODE)), Code.NEXT_ROLLOUT))
                .contains("add matchLabelKeys: [pod-template-hash]");
    }

    @Test
    void aChangeIsHintedForItsOwnCauseThoughAnotherRemains() {
        Judgement judgement = nodes("a team=x:NoSchedule").judge(deployment(1, "requests: {cpu: 5}"));
        assertThat(hint(judgement, Code.TAINT)).isEqualTo("tolerate team=x:NoSchedule");
    }

    @Test
    void withoutAManifestToTryItOnAHintGivesOnlyTheDirection() {
        Workload scaled = ((Workload) Bundle.objects(deployment(1, ONE_PER_NODE).toString(), "shop")
                        .get(0))
                .scaledTo(3);
        Judgement judgement = Advisor.judge(
                nodes("a; b").view(), Submission.create(scaled), new Advisor.Options(Duration.ofMinutes(1), true, 3));
        assertThat(hint(judgement, Code.ANTI_AFFINITY)).isEqualTo("relax the rule, or add nodes");
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("bounds")
    void onlyTheFindingsAboutBoundsThatFallShortAreErrors(String rule, Judgement judgement, String errors) {
        assertThat(judgement.findings())
                .hasSizeGreaterThan(1)
                .filteredOn(finding -> finding.severity() == Severity.ERROR)
                .map(finding -> finding.code().title())
                .containsExactly(errors.split(" "));
    }

    static Stream<Arguments> bounds() {
        String port = "ports: [{containerPort: 80, hostPort: 80}]";
        return Stream.of(
                arguments(
                        "a quota that others fill",
                        nodes("a")
                                .quota("hard: {pods: 1}")
                                .pod("other", "a", "", "")
                                .judge(deployment(1, "requests: {cpu: 5}")),
                        "request-too-large"),
                arguments(
                        "a quota that is too small",
                        nodes("a")
                                .quota("hard: {pods: 1}")
                                .pod("other", "a", "", "requests: {cpu: 4}")
                                .judge(deployment(2, "requests: {cpu: 1}")),
                        "quota-exceeded"),
                arguments(
                        "two at once",
                        nodes("a; b").judge(deployment(3, ONE_PER_NODE + ", " + port)),
                        "host-port anti-affinity"),
                arguments(
                        "a Job needs one pod",
                        nodes("a disk=ssd")
                                .judge(workload("Job", "parallelism: 2", "nodeSelector: {disk: sdd}, " + port)),
                        "selector-value"),
                arguments(
                        "a node without the key is not counted",
                        nodes("a zone=x; b").judge(deployment(2, "requests: {cpu: 3}, " + spread(Labels.ZONE, ""))),
                        "total-capacity"));
    }

    private static String hint(Judgement judgement, Code code) {
        return judgement.findings().stream()
                .filter(finding -> finding.code() == code)
                .findFirst()
                .orElseThrow()
                .hint();
    }
}
