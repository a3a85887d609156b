package io.schedlint.whatif.grow;

import static io.schedlint.audit.Manifests.apart;
import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Manifests.ownedBy;
import static io.schedlint.audit.Manifests.pod;
import static io.schedlint.audit.Manifests.rows;
import static io.schedlint.audit.Manifests.running;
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
import io.schedlint.config.SettingsFile;
import io.schedlint.kube.snapshot.SnapshotReader;
import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Resources;
import io.schedlint.model.node.Node;
import io.schedlint.model.result.Threshold;
import io.schedlint.model.storage.CsiNode;
import io.schedlint.whatif.NodeChange;
import io.schedlint.workloads.WorkloadName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class AddNodesTest {
    private static final String OLD = node("a1", "4", pool("old", "a"), "") + node("b1", "4", pool("old", "b"), "");
    private static final String SIZE = "allocatable: {cpu: '4', memory: 8Gi}";

    static Stream<Arguments> moves() {
        String four = running("shop/web", "2", "", "a1", "a1", "b1", "b1");
        return Stream.of(
                arguments("the pods fill two nodes", SIZE, four, 2, ""),
                arguments("one large node holds them all", "allocatable: {cpu: '16', memory: 8Gi}", four, 1, ""),
                arguments("pod slots count", "allocatable: {cpu: '16', memory: 8Gi, pods: '1'}", four, 4, ""),
                arguments("each new node runs its daemons", SIZE, four + daemon("100m"), 4, ""),
                arguments(
                        "anti-affinity takes a node each",
                        SIZE,
                        running("shop/web", "100m", apart("web", Labels.HOSTNAME), "a1", "b1"),
                        2,
                        ""),
                arguments("what waits takes the new room first", SIZE, four + running("shop/late", "4", "", ""), 3, ""),
                arguments("nothing to move needs no node", SIZE, daemon("1", "a1", "b1"), 0, ""),
                arguments(
                        "a volume needs the node that comes to its zone",
                        SIZE,
                        disk("data", Labels.ZONE, "b") + running("shop/db", "1", mounting("data"), "b1"),
                        2,
                        ""),
                arguments(
                        "no number cures a selector for the old pool, and the rest is still counted",
                        SIZE,
                        running("shop/db", "1", "nodeSelector: {pool: old}", "a1")
                                + running("shop/web", "3", "", "a1", "b1"),
                        2,
                        "db: [does not match the selector pool=old]"),
                arguments(
                        "nor a volume in a zone that the pool lacks",
                        SIZE + ", labels: {" + pool("new", "a") + "}",
                        disk("data", Labels.ZONE, "b") + running("shop/db", "1", mounting("data"), "b1"),
                        0,
                        "db: [didn't match PersistentVolume's node affinity]"),
                arguments(
                        "nor the pool's taint",
                        SIZE + ", taints: [{key: k, effect: NoSchedule}]",
                        running("shop/web", "1", "", "a1"),
                        0,
                        "web: [untolerated taint k:NoSchedule]"),
                arguments(
                        "nor a CronJob's selector",
                        SIZE,
                        workload("CronJob", "shop/nightly", "", "1", "nodeSelector: {pool: old}"),
                        0,
                        "nightly: [does not match the selector pool=old]"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("moves")
    void movingToADeclaredPool(String rule, String declared, String pods, int fewest, String incurable) {
        ClusterView view = SnapshotReader.read(
                OLD + pods,
                SettingsFile.parse("nodePools: [{name: new, maxNodes: 10, " + declared + "}]", "settings")
                        .cluster());

        ScaleUpResult grown = simulate(view, "new", null, "a1", "b1");

        assertThat(grown.additions().get(0).nodes()).hasSize(fewest);
        assertThat(incurable(grown)).isEqualTo(incurable);
    }

    @Test
    void withNoDrainTheFewestAreThoseThatLetTheWaitingRun() {
        ScaleUpResult grown = simulate(
                view(
                        OLD,
                        running("shop/web", "3", "", "a1", "b1", "", ""),
                        pod("shop/lone", "lone", "", "3", ""),
                        pod("shop/held", "held", "", "3", "schedulingGates: [{name: g}]"),
                        running("shop/huge", "5", "", "")),
                "old",
                null);

        assertThat(grown.additions().get(0).nodes())
                .extracting(PoolShape::zoneOf)
                .containsExactly("a", "b", "a");
        assertThat(grown.unblocked()).extracting(WorkloadName::name).containsExactly("lone", "web");
        assertThat(incurable(grown)).isEqualTo("huge: [Insufficient cpu (even when empty)]");
        assertThat(grown.reaches(Threshold.NEVER)).isFalse();
        assertThat(grown.reaches(Threshold.WAITS)).isTrue();
    }

    @Test
    void aWorkloadThatGainsPodsAndIsThenDrainedIsCountedOnce() {
        ClusterView view = view(OLD, running("shop/web", "4", "", "a1", "b1", ""));

        assertThat(simulate(view, "old", 2, "a1").unblocked())
                .extracting(WorkloadName::name)
                .containsExactly("web");
        assertThat(simulate(view, "old", 1, "a1").consequences().worse()).isEmpty();
        assertThat(simulate(view, "old", 1, "a1").unblocked()).isEmpty();
        assertThat(rows(simulate(view, "old", 1, "a1", "b1").consequences().worse()))
                .containsExactly("Deployment shop/web pending never 1/3");
    }

    @Test
    void aNewNodeIsLikeItsPoolAndNotLikeOneOddNode() {
        ClusterView view = view(
                node(
                        "a1",
                        "4",
                        pool("old", "a") + ", odd: x, topology.example/node: a1",
                        "unschedulable: true, taints: [{key: odd, effect: NoSchedule}]"),
                node("b1", "4", pool("old", "b") + ", topology.example/node: b1", ""),
                node("b2", "2", pool("old", "b") + ", topology.example/node: b2", ""),
                ownedBy("Node/a1", pod("shop/proxy-a1", "proxy", "a1", "100m", "")),
                "---\n{apiVersion: storage.k8s.io/v1, kind: CSINode, metadata: {name: a1}, spec: {drivers: [{name: d, allocatable: {count: 3}}]}}\n");

        List<NodeCopy> added = PoolShape.named(view, "old").nodes(1, Set.of("b1", "b2"));
        ClusterView grown = JoiningNodes.join(view, List.of(), added);

        Node node = added.get(0).node();
        assertThat(node.labels())
                .isEqualTo(Map.of(
                        Labels.HOSTNAME,
                        "old-new-1",
                        "topology.example/node",
                        "old-new-1",
                        "pool",
                        "old",
                        Labels.ZONE,
                        "b"));
        assertThat(node.taints()).isEmpty();
        assertThat(node.cordoned()).isFalse();
        assertThat(node.allocatable().count(Resources.CPU)).isEqualTo(4000);
        assertThat(grown.pods().onNode("old-new-1")).hasSize(1);
        assertThat(grown.find(ObjectKey.of(Kind.CSI_NODE, "old-new-1"), CsiNode.class)
                        .attachLimits())
                .containsEntry("d", 3);
    }

    @Test
    void theFewestAreEnoughAndOneLessIsNot() {
        int needingNodes = 0;
        for (int seed = 0; seed < 25; seed++) {
            Random random = new Random(seed);
            StringBuilder cluster =
                    new StringBuilder(OLD + node("c1", "2", pool("small", "a"), "") + daemon("100m", "a1", "b1", "c1"));
            for (int app = random.nextInt(4); app >= 0; app--) {
                String rules = random.nextBoolean() ? apart("w" + app, Labels.HOSTNAME) : "";
                cluster.append(running("shop/w" + app, 300 + 100 * random.nextInt(7) + "m", rules, "a1", "b1"));
            }
            ClusterView view = view(cluster.toString());

            int fewest = simulate(view, "small", null, "a1", "b1")
                    .additions()
                    .get(0)
                    .nodes()
                    .size();

            assertThat(simulate(view, "small", fewest, "a1", "b1")
                            .consequences()
                            .worse())
                    .as("seed %d", seed)
                    .isEmpty();
            if (fewest > 0) {
                needingNodes++;
                assertThat(simulate(view, "small", fewest - 1, "a1", "b1")
                                .consequences()
                                .worse())
                        .as("seed %d", seed)
                        .isNotEmpty();
            }
        }
        assertThat(needingNodes).isGreaterThan(10);
    }

    @Test
    void theSearchFindsEveryThresholdInFewTries() {
        for (int threshold = 0; threshold <= 300; threshold++) {
            int enough = threshold;
            List<Integer> tried = new ArrayList<>();

            assertThat(MinimumSearch.between(0, 300, count -> tried.add(count) && count >= enough))
                    .isEqualTo(enough);
            assertThat(tried).hasSizeLessThan(22);
        }
    }

    private static ScaleUpResult simulate(ClusterView view, String pool, Integer count, String... drained) {
        List<NodeChange> drains = Stream.of(drained)
                .map(name -> NodeChange.none(view.nodes().node(view.nodes().number(name)))
                        .drain())
                .toList();
        return ScaleUp.simulate(
                view, List.of(new ScaleUp.Request(PoolShape.named(view, pool), count)), drains, step -> {});
    }

    private static String incurable(ScaleUpResult grown) {
        return grown.incurable().stream()
                .map(fault -> fault.name().name() + ": " + grown.obstaclesOf(fault))
                .collect(Collectors.joining("; "));
    }
}
