package io.schedlint.audit;

import static io.schedlint.testing.Crowd.each;
import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.advice.Advisor;
import io.schedlint.advice.release.Release;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Effort;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.settings.Settings;
import io.schedlint.testing.Crowd;
import io.schedlint.whatif.NodeChange;
import io.schedlint.whatif.WhatIf;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ten times the workloads may cost twelve times the {@link Effort}, which unlike time is the same on every machine. */
class AuditGrowthTest {
    private static final int NODES = 30;
    private static final Advisor.Options OPTIONS = new Advisor.Options(Duration.ofMinutes(5), true, 1);
    private static final String CLASS = Crowd.storageClass("data", "disk.example");

    private static long effort(Runnable work) {
        long before = Effort.spent();
        work.run();
        return Effort.spent() - before;
    }

    private static void assertLinear(IntFunction<Runnable> work) {
        assertThat(effort(work.apply(1000))).isLessThan(12 * effort(work.apply(100)));
    }

    private static Runnable audit(int workloads, String... objects) {
        ClusterView view = Crowd.view(objects);
        return () -> assertThat(
                        Audit.of(view, Settings.DEFAULTS, null, Instant.EPOCH).count(Verdict.SCHEDULABLE))
                .isEqualTo(workloads);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\"namespaceSelector\":{},"})
    void auditOfAntiAffinity(String scope) {
        assertLinear(count ->
                audit(count, Crowd.nodes(NODES), each(count, number -> Crowd.deployment(number, NODES, scope))));
    }

    @Test
    void auditOfClaims() {
        assertLinear(count ->
                audit(count, Crowd.nodes(NODES), CLASS, each(count, number -> Crowd.database(number, NODES))));
    }

    @Test
    void drainOfAZone() {
        assertLinear(count -> {
            ClusterView view =
                    Crowd.view(Crowd.nodes(NODES), each(count, number -> Crowd.deployment(number, NODES, "")));
            List<NodeChange> drains = view.nodes().list().stream()
                    .filter(node -> node.labels().containsValue("zone-0"))
                    .map(node -> NodeChange.none(node).drain())
                    .toList();
            return () -> assertThat(
                            WhatIf.simulate(view, drains, Deadline.none()).worse())
                    .isEmpty();
        });
    }

    @Test
    void checkOfClaims() {
        ClusterView view = Crowd.view(Crowd.nodes(NODES), CLASS);
        assertLinear(count -> {
            List<ClusterObject> release = Bundle.objects(
                    Crowd.list(each(count, number -> Crowd.statefulSet("db-" + number, 3, "data"))), "shop");
            return () -> assertThat(
                            Release.judge(view, release, Map.of(), OPTIONS).parts())
                    .allMatch(judgement -> judgement.verdict() == Verdict.SCHEDULABLE);
        });
    }

    @Test
    void twoLocalVolumesOnEachOfTenTimesTheNodes() {
        assertLinear(nodes -> {
            ClusterView view =
                    Crowd.view(Crowd.nodes(nodes), Crowd.localVolumes("data", nodes), Crowd.localVolumes("log", nodes));
            List<ClusterObject> set = Bundle.objects(Crowd.statefulSet("db", nodes / 10, "data", "log"), "shop");
            return () -> assertThat(Release.judge(view, set, Map.of(), OPTIONS)
                            .parts()
                            .get(0)
                            .verdict())
                    .isEqualTo(Verdict.SCHEDULABLE);
        });
    }
}
