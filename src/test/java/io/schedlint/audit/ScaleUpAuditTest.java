package io.schedlint.audit;

import static io.schedlint.engine.scaleup.Autoscaled.clusterAutoscaler;
import static io.schedlint.engine.scaleup.Autoscaled.named;
import static io.schedlint.testing.Scenario.deployment;
import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.scaleup.Autoscaled;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.model.Moment;
import io.schedlint.model.result.Threshold;
import io.schedlint.model.settings.Settings;
import io.schedlint.testing.Scenario;
import io.schedlint.whatif.NodeChange;
import io.schedlint.whatif.WhatIf;
import io.schedlint.whatif.WhatIfResult;
import io.schedlint.whatif.grow.PoolShape;
import io.schedlint.whatif.grow.ScaleUp;
import io.schedlint.whatif.grow.ScaleUpResult;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The audit and what-if use the same scale-ups as a review. */
class ScaleUpAuditTest {
    private static final Instant NOW = Instant.parse("2026-01-01T12:00:00Z");
    private static final String THREE = "requests: {cpu: 3}";

    private static Scenario withPending(Scenario cluster, String name, int minutes) {
        return cluster.with("v1", "Pod", name, """
                metadata: {creationTimestamp: '%s'}, spec: {containers: [{name: main, resources: {%s}}]},
                status: {phase: Pending}""".formatted(NOW.minusSeconds(60L * minutes), THREE));
    }

    private static Audit audit(Scenario cluster) {
        return Audit.of(cluster.view().edit().at(Moment.at(NOW)).build(), Settings.DEFAULTS, null, NOW);
    }

    @ParameterizedTest(name = "{0} pods, Pending for {1} minutes, in a group of at most {2}")
    @CsvSource({"1, 2, 2, waits asg+1", "1, 20, 2, waits stuck", "2, 2, 3, waits asg+1", "2, 2, 2, waits stuck"})
    void aPendingPodIsStuckIfItsNodeIsOverdueOrPromisedTwice(int pods, int minutes, int maxSize, String outlook) {
        Scenario cluster = clusterAutoscaler("a", "asg 1 " + maxSize).running(deployment(1, THREE), "a");
        IntStream.range(0, pods).forEach(index -> withPending(cluster, "late-" + index, minutes));

        Audit audit = audit(cluster);

        assertThat(audit.faults())
                .hasSize(pods)
                .allSatisfy(fault ->
                        assertThat(Autoscaled.outlook(fault.judgement())).isEqualTo(outlook));
        assertThat(audit.reaches(Threshold.STUCK)).isEqualTo(outlook.endsWith("stuck"));
        assertThat(audit.reaches(Threshold.WAITS)).isTrue();
    }

    @Test
    void aWorkloadThatWouldGetANodeToComeBackIsHealthy() {
        assertThat(audit(clusterAutoscaler("a cordoned", "asg 1 2").running(deployment(1, THREE), "a"))
                        .faults())
                .isEmpty();
        assertThat(audit(clusterAutoscaler("a cordoned", "asg 1 1").running(deployment(1, THREE), "a"))
                        .faults())
                .hasSize(1);
    }

    @ParameterizedTest(name = "a maximum of {0}")
    @CsvSource({"5, waits asg+1", "4, waits stuck"})
    void theWorkloadsOfADrainShareTheGroup(int maxSize, String outlook) {
        ClusterView view = clusterAutoscaler("a; b; c", "asg 3 " + maxSize)
                .running(named("x", deployment(1, THREE)), "a")
                .running(named("y", deployment(1, THREE)), "b")
                .running(named("z", deployment(1, THREE)), "c")
                .view();
        List<NodeChange> drains = Stream.of(0, 1)
                .map(node -> NodeChange.none(view.nodes().node(node)).drain())
                .toList();

        WhatIfResult result = WhatIf.simulate(view, drains, Deadline.none());

        assertThat(result.worse())
                .extracting(fault -> Autoscaled.outlook(fault.judgement()))
                .containsExactly(outlook, outlook);
        assertThat(result.reaches(Threshold.STUCK)).isEqualTo(outlook.endsWith("stuck"));
    }

    @Test
    void addedNodesCopyTheGroupAndKnowItsMaximum() {
        ClusterView view = withPending(
                        clusterAutoscaler(
                                "a cpu:1; b cpu:2 eks.amazonaws.com/nodegroup=web",
                                "eks-web-0ac5e2b4-7d1f-4c3a-9b2e-5f6a7b8c9d0e 1 3"),
                        "late",
                        1)
                .view();

        for (String name : List.of("web", view.pools().get(0).name())) {
            ScaleUpResult result = ScaleUp.simulate(
                    view, List.of(new ScaleUp.Request(PoolShape.named(view, name), 1)), List.of(), unused -> {});

            assertThat(result.additions().get(0).nodes().get(0).allocatable().count("cpu"))
                    .isEqualTo(2000);
            assertThat(result.additions().get(0).spare()).isEqualTo(2);
        }
    }
}
