package io.schedlint.whatif.roll;

import static io.schedlint.audit.Manifests.apart;
import static io.schedlint.audit.Manifests.budget;
import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Manifests.pod;
import static io.schedlint.audit.Manifests.running;
import static io.schedlint.audit.Manifests.spread;
import static io.schedlint.audit.Manifests.view;
import static io.schedlint.audit.Manifests.workload;
import static io.schedlint.audit.Plans.daemon;
import static io.schedlint.audit.Plans.disk;
import static io.schedlint.audit.Plans.mounting;
import static io.schedlint.audit.Plans.pool;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.NodeCopy;
import io.schedlint.engine.simulation.NodePicker;
import io.schedlint.filter.FilterChain;
import io.schedlint.model.Labels;
import io.schedlint.model.pod.Pod;
import io.schedlint.testing.Scenario;
import io.schedlint.whatif.BlockingBudget;
import io.schedlint.whatif.Drainer;
import io.schedlint.workloads.WorkloadName;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class NodeUpgradeTest {
    private static final String NODES = node("a1", "4", pool("old", "a"), "")
            + node("b1", "4", pool("old", "b"), "")
            + node("c1", "4", pool("old", "c"), "");
    private static final String FULL = running("shop/web", "3", "", "a1", "b1", "c1");

    static Stream<Arguments> rolls() {
        String zonal = disk("data", Labels.ZONE, "b") + running("shop/db", "1", mounting("data"), "b1");
        String named = Scenario.requiring("{key: kubernetes.io/hostname, operator: In, values: [a1, b1]}");
        return Stream.of(
                arguments(
                        "room to spare needs no surge",
                        running("shop/web", "1", "", "a1", "b1", "c1"),
                        1,
                        "through, least 0"),
                arguments("full nodes need one", FULL, 1, "through, least 1"),
                arguments("and stop at once without it", FULL, 0, "1 a1 web=waits, least 1"),
                arguments(
                        "a replacement cures anti-affinity, so that only waits",
                        running("shop/web", "1", apart("web", Labels.HOSTNAME), "a1", "b1", "c1"),
                        0,
                        "1 a1 web=waits, least 1"),
                arguments("a zonal volume needs a spare in its zone", zonal, 1, "2 b1 db=waits, least 2"),
                arguments(
                        "a spread over zones needs one in each",
                        running("shop/web", "1", spread("web", Labels.ZONE, ""), "a1", "b1", "c1"),
                        1,
                        "2 b1 web=waits, least 3"),
                arguments(
                        "unless it honours taints",
                        running(
                                "shop/web",
                                "1",
                                spread("web", Labels.ZONE, "nodeTaintsPolicy: Honor"),
                                "a1",
                                "b1",
                                "c1"),
                        0,
                        "through, least 0"),
                arguments(
                        "a local volume goes with its node",
                        disk("data", Labels.HOSTNAME, "c1") + running("shop/db", "1", mounting("data"), "c1"),
                        1,
                        "3 c1 db=never, least none"),
                arguments(
                        "a replacement does not answer to the old name",
                        running("shop/db", "1", named, "a1"),
                        1,
                        "2 b1 db=never, least none"),
                arguments(
                        "a budget that allows one lets all go in turn",
                        FULL + budget("web", "web", "maxUnavailable: 1"),
                        1,
                        "through, least 1"),
                arguments(
                        "one that allows none stalls any surge",
                        running("shop/db", "1", "", "b1") + budget("db", "db", "minAvailable: 1"),
                        1,
                        "2 b1 budget db, least none"),
                arguments(
                        "replacements that stay Pending use a budget up",
                        running("shop/web", "2", "", "a1", "a1", "b1", "b1", "c1", "c1")
                                + budget("web", "web", "maxUnavailable: 1"),
                        0,
                        "1 a1 budget web web=waits, least 1"),
                arguments(
                        "what waits takes the surge",
                        FULL + running("shop/late", "3", "", ""),
                        1,
                        "1 a1 web=waits, least 2"),
                arguments(
                        "and a replacement, where no spare suits it",
                        running("shop/web", "2", "", "a1", "b1", "c1") + running("shop/late", "3", "", ""),
                        0,
                        "2 b1 web=waits, least 1"),
                arguments(
                        "a spare runs the daemons too",
                        daemon("1", "a1", "b1", "c1")
                                + running("shop/web", "1500m", "", "a1", "a1", "b1", "b1", "c1", "c1")
                                + running("shop/late", "1", "", ""),
                        1,
                        "1 a1 web=waits, least 2"),
                arguments(
                        "a pod that preempts strands its victim",
                        running("shop/urgent", "3", "priorityClassName: system-cluster-critical", "a1")
                                + running("shop/meek", "3", "", "b1", "c1"),
                        0,
                        "1 a1 meek=waits, least 1"),
                arguments(
                        "a quota that has shrunk makes no replacement",
                        running("shop/web", "1", "", "b1", "c1")
                                + "---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: q, namespace: shop}, spec: {hard: {pods: '1'}}}\n",
                        1,
                        "2 b1 web=never, least none"),
                arguments(
                        "a CronJob loses the node that it names",
                        workload("CronJob", "shop/nightly", "", "1", "nodeSelector: {kubernetes.io/hostname: b1}"),
                        1,
                        "through nightly=never, least 0"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("rolls")
    void rolling(String rule, String pods, int surge, String expected) {
        assertThat(summary(roll(view(NODES, pods), surge))).isEqualTo(expected);
    }

    @Test
    void aStepThatOnlyTheEngineSettlesLeavesEveryPodInPlaceForTheNext() {
        // The urgent pod fits only where it preempts, and its victims find room.
        ClusterView view = view(
                NODES,
                daemon("0", "a1", "b1", "c1"),
                running("shop/urgent", "3", "priorityClassName: system-cluster-critical", "a1"),
                running("shop/meek", "1", "", "b1", "b1", "c1", "c1"),
                pod("shop/lone", "lone", "c1", "0", ""));

        NodeUpgradeResult rolled = roll(view, 0);

        assertThat(summary(rolled)).isEqualTo("through, least 0");
        assertThat(rolled.consequences().barePods())
                .extracting(WorkloadName::name)
                .containsExactly("lone");
    }

    @Test
    void aCordonedNodeIsReplacedByAHealthyOne() {
        ClusterView view = view(
                node("a1", "4", "", "unschedulable: true"),
                node("b1", "4", "", ""),
                running("shop/web", "3", "", "b1"));

        assertThat(summary(roll(view, 0))).isEqualTo("through, least 0");
    }

    @Test
    void aRollThatCanBeCuredOnlyInPartNamesWhereItStopsAtLast() {
        NodeUpgradeResult rolled =
                roll(view(NODES, FULL, running("shop/db", "0", "", "c1"), budget("db", "db", "maxUnavailable: 0")), 0);

        assertThat(rolled.stop().step()).isEqualTo(1);
        assertThat(rolled.stopAtAnySurge().budgets())
                .extracting(BlockingBudget::name)
                .containsExactly("db");
    }

    /** A simulation never edits its view, so it must tell the filters of every move that bears on a pod. */
    @Test
    void afterAnyMovesTheSimulationAnswersAsTheFiltersDoOnTheClusterAsItThenIs() {
        int moves = 0;
        for (int seed = 0; seed < 40; seed++) {
            ClusterView view = randomCluster(new Random(seed));
            Drainer drainer = new Drainer(view, NodePicker.Strategy.values()[seed % 2], new RecreatedPods(view)::of);
            for (int old = 0; old < view.nodes().size(); old++) {
                int evicted = drainer.evictedFrom(old).size();
                // This is rolled back, and must leave no trace.
                drainer.strandedByLossOf((old + 1) % view.nodes().size());
                if (drainer.drain(old)) {
                    moves += evicted;
                    drainer.simulation()
                            .replace(
                                    old,
                                    NodeCopy.of(
                                            view,
                                            view.nodes().node(old),
                                            view.nodes().node(old).name() + "-new"));
                }
                ClusterView now = drainer.simulation().result().build();
                assertThat(now.podCount()).isEqualTo(view.podCount());
                for (Pod pod : view.allPods()) {
                    FilterChain chain = new FilterChain(now, pod);
                    for (int node = 0; node < view.nodes().size(); node++) {
                        assertThat(drainer.simulation().admitting(pod).test(node))
                                .as("seed %d, after node %d: %s on node %d", seed, old, pod.name(), node)
                                .isEqualTo(chain.refusal() == null && chain.admits(node));
                    }
                }
            }
        }
        assertThat(moves).isGreaterThan(200);
    }

    private static ClusterView randomCluster(Random random) {
        StringBuilder cluster = new StringBuilder();
        for (int node = 0; node < 6; node++) {
            cluster.append(
                    node("n" + node, "4", pool("old", "z" + node % 3), "").replace("\"10\"", "\"4\""));
        }
        for (int app = 0; app < 6; app++) {
            String other = "w" + random.nextInt(6);
            String key = random.nextBoolean() ? Labels.HOSTNAME : Labels.ZONE;
            String rules = List.of(
                            "",
                            apart(other, key),
                            apart(other, key).replace("labelSelector", "namespaceSelector: {}, labelSelector"),
                            apart(other, key).replace("podAntiAffinity", "podAffinity"),
                            spread("w" + app, key, ""),
                            mounting("d" + app),
                            "")
                    .get(random.nextInt(7));
            String pods = running(
                    (rules.contains("volumes") || random.nextBoolean() ? "shop/w" : "other/w") + app,
                    100 * random.nextInt(15) + "m",
                    rules,
                    "n" + random.nextInt(6),
                    "n" + random.nextInt(6));
            cluster.append(
                    random.nextInt(4) == 0
                            ? pods.replace("image: pause", "ports: [{hostPort: 80, containerPort: 80}]")
                            : pods);
            cluster.append(disk("d" + app, Labels.ZONE, "z" + random.nextInt(3))
                    .replace("ReadWriteOnce", random.nextBoolean() ? "ReadWriteOncePod" : "ReadWriteOnce"));
        }
        return view(cluster.toString());
    }

    private static NodeUpgradeResult roll(ClusterView view, int surge) {
        return NodeUpgrade.simulate(view, view.nodes().list(), surge, List.of(), step -> {});
    }

    private static String summary(NodeUpgradeResult rolled) {
        StringJoiner words = new StringJoiner(" ");
        words.add(
                rolled.stop() == null
                        ? "through"
                        : rolled.stop().step() + " " + rolled.stop().node());
        rolled.consequences().budgets().forEach(budget -> words.add("budget " + budget.name()));
        rolled.consequences()
                .worse()
                .forEach(fault ->
                        words.add(fault.name().name() + "=" + fault.verdict().title()));
        return words + ", least " + Objects.toString(rolled.leastSurge(), "none");
    }
}
