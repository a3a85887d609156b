package io.schedlint.audit;

import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Manifests.ownedBy;
import static io.schedlint.audit.Manifests.pod;
import static io.schedlint.audit.Manifests.rows;
import static io.schedlint.audit.Manifests.running;
import static io.schedlint.audit.Manifests.view;
import static io.schedlint.audit.Manifests.workload;
import static io.schedlint.audit.Plans.use;
import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.rightsize.Rightsizing;
import io.schedlint.rightsize.UnblockingSuggestions;
import io.schedlint.rightsize.UsageReadings;
import io.schedlint.testing.Gpus;
import io.schedlint.testing.Scenario;
import io.schedlint.testing.TestDocuments;
import io.schedlint.whatif.NodeChange;
import io.schedlint.whatif.WhatIf;
import io.schedlint.whatif.grow.PoolShape;
import io.schedlint.whatif.grow.ScaleUp;
import io.schedlint.whatif.grow.ScaleUpResult;
import io.schedlint.whatif.roll.NodeUpgrade;
import io.schedlint.workloads.WorkloadName;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Drains, new nodes, rolls and smaller requests, for operators' resources and for pods with claims. */
class PlansOfAnyKindTest {
    private static final String NODES = node("a", "4", "pool: old", "") + node("b", "4", "pool: old", "");

    static Stream<Arguments> resources() {
        return Stream.of(
                Arguments.of(
                        "Rollout",
                        (Maker) PlansOfAnyKindTest::rollout,
                        "/spec/template/spec/containers/0/resources/requests/cpu"),
                Arguments.of("Alertmanager", (Maker) PlansOfAnyKindTest::alertmanager, "/spec/resources/requests/cpu"));
    }

    /** The resource shop/web, with a pod of 3 cpus on each node; an empty name stands for a Pending one. */
    interface Maker {
        String on(String... nodes);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("resources")
    void aDrainNamesTheResourceOnce(String kind, Maker maker) {
        ClusterView view = view(NODES, maker.on("a", "b"));

        assertThat(rows(WhatIf.simulate(view, drain(view, "a"), Deadline.none()).worse()))
                .containsExactly(kind + " shop/web pending never 1/2");
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("resources")
    void itsWaitingPodsAreCountedOnce(String kind, Maker maker) {
        ScaleUpResult grown = fewest(view(NODES, maker.on("a", "b", "")), List.of());

        assertThat(grown.additions().get(0).nodes()).hasSize(1);
        assertThat(grown.unblocked()).containsExactly(new WorkloadName(kind, "shop", "web"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("resources")
    void itRollsWithASpareNode(String kind, Maker maker) {
        assertThat(leastSurge(view(NODES, maker.on("a", "b")))).isEqualTo(1);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("resources")
    void aSmallerRequestIsWrittenIntoTheResource(String kind, Maker maker, String path) {
        String samples = (use("web-0", "100m", "1Mi") + use("web-1", "100m", "1Mi"))
                .replace("main", kind.equals("Rollout") ? "main" : "alertmanager");

        Rightsizing found = Rightsizing.of(
                UsageReadings.sampled(view(NODES, maker.on("a", "b"), samples, running("shop/search", "2", "", ""))),
                null,
                step -> {});

        assertThat(found.suggestions())
                .singleElement()
                .satisfies(suggestion ->
                        assertThat(suggestion.fix().patch()).containsExactly(PatchOperation.replace(path, "300m")));
        assertThat(found.unblocks())
                .extracting(UnblockingSuggestions::sentence)
                .containsExactly("lowering web's cpu from 3 to 300m lets search run");
        assertThat(found.spareNodes().get("old"))
                .as("each of the two nodes is needed if the other is lost")
                .isEmpty();
    }

    @Test
    void newNodesHaveTheDevicesOfTheirPool() {
        ClusterView view = withGpus("a", "a", "b", "b");

        assertThat(fewest(view, drain(view, "a", "b")).additions().get(0).nodes())
                .hasSize(2);
        assertThat(leastSurge(view)).isEqualTo(1);
    }

    @Test
    void aPodThatGotItsDevicesFirstKeepsThemThroughTheDrain() {
        ClusterView view = withGpus("a", "a", "b", "b", "", "");

        ScaleUpResult grown = fewest(view, drain(view, "a"));

        // Two take the new node, and the two of the drain find no device.
        assertThat(grown.additions().get(0).nodes()).hasSize(1);
        assertThat(grown.unblocked()).isEmpty();
    }

    /** Nodes a and b with two devices each, and a Deployment whose pods claim one. */
    private static ClusterView withGpus(String... nodes) {
        Scenario scenario = Gpus.cluster("a 2*t4 pool=old; b 2*t4 pool=old").with(Gpus.template(Gpus.exactly("")));
        for (int index = 0; index < 4; index++) {
            scenario.with(Gpus.held("claim-" + index, "web-1-" + index, nodes[index] + "-t4", index % 2));
        }
        TestDocuments.objects(running("shop/web", "100m", Gpus.CLAIMS, nodes)).forEach(scenario::with);
        return scenario.view();
    }

    private static String rollout(String... nodes) {
        String replicas = "replicas: " + nodes.length;
        return workload("Rollout", "shop/web", replicas, "3", "").replace("apps/v1", "argoproj.io/v1alpha1")
                + madeBy("argoproj.io/v1alpha1", "Rollout", "ReplicaSet", nodes);
    }

    private static String alertmanager(String... nodes) {
        return "---\n{apiVersion: monitoring.coreos.com/v1, kind: Alertmanager, metadata: {name: web, namespace: shop}, spec: {replicas: %s, resources: {requests: {cpu: '3'}}}}\n"
                        .formatted(nodes.length)
                + madeBy("monitoring.coreos.com/v1", "Alertmanager", "StatefulSet", nodes)
                        .replace("name: main", "name: alertmanager")
                        .replace("requests: {", "requests: {memory: 200Mi, ");
    }

    private static String madeBy(String apiVersion, String resource, String kind, String... nodes) {
        return ownedBy(resource + "/web", workload(kind, "shop/web", "replicas: " + nodes.length, "3", ""))
                        .replace("[{kind:", "[{apiVersion: " + apiVersion + ", kind:")
                + IntStream.range(0, nodes.length)
                        .mapToObj(
                                index -> ownedBy(kind + "/web", pod("shop/web-" + index, "web", nodes[index], "3", "")))
                        .collect(Collectors.joining());
    }

    private static List<NodeChange> drain(ClusterView view, String... nodes) {
        return Stream.of(nodes)
                .map(name -> NodeChange.none(view.nodes().node(view.nodes().number(name)))
                        .drain())
                .toList();
    }

    private static ScaleUpResult fewest(ClusterView view, List<NodeChange> changes) {
        return ScaleUp.simulate(
                view, List.of(new ScaleUp.Request(PoolShape.named(view, "old"), null)), changes, step -> {});
    }

    private static Integer leastSurge(ClusterView view) {
        return NodeUpgrade.simulate(view, view.nodes().list(), 1, List.of(), step -> {})
                .leastSurge();
    }
}
