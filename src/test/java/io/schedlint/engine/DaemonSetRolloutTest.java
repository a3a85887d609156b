package io.schedlint.engine;

import static io.schedlint.testing.Scenario.ONE_PER_ZONE;
import static io.schedlint.testing.Scenario.nodes;
import static io.schedlint.testing.Scenario.workload;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.testing.Scenario;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Node c has no pod, and its new one must start while the old pods on a and b still run. */
class DaemonSetRolloutTest {
    private static ObjectNode daemonSet(int maxUnavailable, String podSpec) {
        return workload(
                "DaemonSet", "updateStrategy: {rollingUpdate: {maxUnavailable: " + maxUnavailable + "}}", podSpec);
    }

    private static Scenario running(String podSpec) {
        return nodes("a zone=a; b zone=b; c zone=b").running(daemonSet(1, podSpec), "a", "b");
    }

    @ParameterizedTest
    @CsvSource({"1, waits 0/3 rollout-deadlock", "2, schedulable 3/3"})
    void aPendingPodCountsAgainstMaxUnavailable(int maxUnavailable, String outcome) {
        assertThat(running(ONE_PER_ZONE).outcome(daemonSet(maxUnavailable, ""))).isEqualTo(outcome);
    }

    @ParameterizedTest
    @CsvSource({
        "2, 1, waits 0/3 rollout-deadlock",
        "2, 3, waits 0/3 rollout-deadlock",
        "2500m, 1, schedulable 3/3",
    })
    void aRefusedPodStopsTheRolloutWhateverMaxUnavailableIs(String quota, int maxUnavailable, String outcome) {
        Scenario scenario = running("requests: {cpu: 1}").quota("hard: {requests.cpu: '" + quota + "'}");

        assertThat(scenario.outcome(daemonSet(maxUnavailable, "requests: {cpu: 500m}")))
                .isEqualTo(outcome);
    }
}
