package io.schedlint.engine;

import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.nodes;
import static io.schedlint.testing.Scenario.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.testing.Scenario;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Daemons are part of their node. */
class NodeBoundPodsTest {
    private static final String AGENT = "requests: {cpu: 350m}, ports: [{containerPort: 80, hostPort: 80}]";
    private static final String LARGE = "requests: {cpu: 3800m}";

    private static Scenario withDaemon(String name) {
        ObjectNode set = workload("DaemonSet", "", AGENT);
        set.withObject("/metadata").put("name", name);
        return nodes("a").running(set, "a").with("scheduling.k8s.io/v1", "PriorityClass", "high", "value: 10");
    }

    static Stream<Arguments> cases() {
        return Stream.of(
                arguments(
                        "it never gives up its room",
                        withDaemon("cni"),
                        deployment(1, LARGE),
                        "never 0/1 request-too-large"),
                arguments(
                        "nor its port",
                        withDaemon("cni"),
                        deployment(1, "ports: [{containerPort: 80, hostPort: 80}]"),
                        "never 0/1 host-port"),
                arguments(
                        "but for a pod that may preempt it",
                        withDaemon("cni"),
                        workload("Pod", "", LARGE + ", priorityClassName: high"),
                        "schedulable 1/1 preemption"),
                arguments(
                        "a daemon may be its successor",
                        withDaemon("cni"),
                        workload("DaemonSet", "", AGENT),
                        "waits 0/1 host-port"),
                arguments(
                        "its own update has its room",
                        withDaemon("web"),
                        workload("DaemonSet", "", LARGE),
                        "schedulable 1/1"),
                arguments(
                        "another pod goes in time",
                        nodes("a").pod("db", "a", "", AGENT),
                        deployment(1, LARGE),
                        "waits 0/1 no-room"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void judges(String rule, Scenario cluster, ObjectNode workload, String outcome) {
        assertThat(cluster.outcome(workload)).isEqualTo(outcome);
    }

    @Test
    void theFindingNamesItAndANewNodeHasRoomForIt() {
        Judgement judgement = withDaemon("cni").judge(deployment(1, LARGE));

        assertThat(judgement.findings().get(0).message()).endsWith("350m is always taken by DaemonSet cni");
        assertThat(judgement.fixes())
                .last()
                .extracting(Fix::description)
                .asString()
                .contains("at least cpu 4150m");
    }

    @Test
    void oneThatItsReleaseShrinksIsNoProof() {
        ObjectNode smaller = workload("DaemonSet", "", "requests: {cpu: 100m}");
        smaller.withObject("/metadata").put("name", "cni");

        assertThat(withDaemon("cni")
                        .release(deployment(1, LARGE), smaller)
                        .whole()
                        .verdict())
                .isEqualTo(Verdict.SCHEDULABLE);
    }
}
