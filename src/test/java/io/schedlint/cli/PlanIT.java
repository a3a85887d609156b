package io.schedlint.cli;

import static io.schedlint.audit.Manifests.budget;
import static io.schedlint.audit.Manifests.deployment;
import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Plans.daemon;
import static io.schedlint.audit.Plans.disk;
import static io.schedlint.audit.Plans.mounting;
import static io.schedlint.audit.Plans.pool;
import static io.schedlint.audit.Plans.use;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.model.Labels;
import io.schedlint.testing.Command;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.TestDocuments;
import io.schedlint.testing.Tools;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Plans against what the real controllers and scheduler make of them. */
class PlanIT {
    private static final String SHOP = "---\n{apiVersion: v1, kind: Namespace, metadata: {name: shop}}\n";
    private static final Duration QUIET = Duration.ofMillis(500);

    private final ControlPlane plane = ControlPlane.shared();

    @Test
    void theFewestNewNodesTakeARealDrainAndOneLessDoesNot() {
        plane.load(node("a1", "8", pool("old", "a"), "") + node("b1", "8", pool("old", "b"), "") + SHOP);
        plane.apply(daemon("500m") + deployment("shop/web", 5, "1800m", "")).succeeded();
        awaitPods(7, 0);
        Path pools = Io.write(
                plane.folder().resolve("pools.yaml"),
                "nodePools: [{name: new, maxNodes: 9, labels: {pool: new}, allocatable: {cpu: '4', memory: 8Gi, pods: '10'}}]");

        JsonNode nodes = run("what-if --drain-selector pool=old --add-nodes new=auto", "--config", pools)
                .path("newNodes");
        JsonNode tooFew = run("what-if --drain-selector pool=old --add-nodes new=4", "--config", pools);

        // Without the daemons, two pods would share a node.
        assertThat(nodes).hasSize(5);
        assertThat(tooFew.at("/workloads/0/placed").asInt()).isEqualTo(4);
        for (int index = 0; index < 4; index++) {
            join(nodes.get(index));
        }
        awaitPods(11, 0);
        plane.kubectl("cordon", "a1", "b1").succeeded();
        assertThat(drain("a1") && drain("b1")).isTrue();
        awaitPods(10, 1);
        join(nodes.get(4));
        awaitPods(12, 0);
    }

    @Test
    void aRealRollLeavesAPodPendingAtTheStepThatWasNamed() {
        JsonNode roll = zonalCluster().path("roll");

        assertThat(roll.at("/stop/step").asInt()).isEqualTo(2);
        assertThat(roll.at("/stop/workloads").findValuesAsText("name")).containsExactly("db");
        plane.load(node("surge-1", "4", pool("old", "a"), ""));
        replace("a1", "a");
        assertThat(drain("b1")).isTrue();
        assertThat(awaitPods(2, 1)).containsExactly("db");
    }

    @Test
    void theLeastSurgeGetsThroughUntilABudgetStallsIt() {
        assertThat(zonalCluster().at("/roll/leastSurge").asInt()).isEqualTo(2);

        plane.load(node("surge-1", "4", pool("old", "a"), "") + node("surge-2", "4", pool("old", "b"), ""));
        replace("a1", "a");
        replace("b1", "b");

        plane.apply(budget("db", "db", "minAvailable: 1")).succeeded();
        JsonNode stop = run("what-if --roll pool=old").at("/roll/stopAtAnySurge");
        assertThat(stop.path("blockingBudgets").findValuesAsText("name")).containsExactly("db");
        assertThat(stop.path("node").asText()).isEqualTo("surge-2");
        assertThat(plane.kubectl("drain", "surge-2", "--pod-selector=app=db", "--timeout=1s")
                        .err())
                .contains("disruption budget");
    }

    @Test
    void thePatchThatWasSaidToLetAWorkloadRunDoes() {
        plane.load(node("n1", "4", "", "") + SHOP);
        plane.apply(deployment("shop/api", 1, "2500m", "") + deployment("shop/scaled", 1, "1", ""))
                .succeeded();
        plane.call("POST", "/apis/autoscaling/v2/namespaces/shop/horizontalpodautoscalers", """
            {"metadata": {"name": "scaled"}, "spec": {"maxReplicas": 1, "scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "scaled"}}}""");
        try {
            awaitPods(2, 0);
            plane.apply(deployment("shop/search", 1, "2", "")).succeeded();
            awaitPods(2, 1);
            assertThat(InProcess.run("rightsize --kubeconfig", plane.kubeconfig())
                            .err())
                    .contains("install metrics-server");
            serveMetrics();

            JsonNode found = run("rightsize");
            Path snapshot = Io.write(
                    plane.folder().resolve("use.json"),
                    InProcess.run("snapshot --kubeconfig", plane.kubeconfig())
                            .succeeded()
                            .out());

            assertThat(found.at("/unblocks/0/description").asText())
                    .isEqualTo("lowering api's cpu from 2500m to 300m lets search run");
            assertThat(found.at("/leftAlone/0/reason").asText())
                    .isEqualTo("HorizontalPodAutoscaler scaled scales on its cpu");
            assertThat(InProcess.run("rightsize -o json --snapshot", snapshot)
                            .json()
                            .findValuesAsText("description"))
                    .isEqualTo(found.findValuesAsText("description"));
            assertThat(run("audit").at("/pools/0/used/cpu").asText()).isEqualTo("200m");
            assertThat(run("explain deploy/search -n shop")
                            .at("/workloads/0/idleRoom/workloads/0/name")
                            .asText())
                    .isEqualTo("api");
            Command.of("sh", "-c", found.at("/workloads/0/command").asText())
                    .environment("PATH", Tools.kubernetes("kubectl").getParent() + ":" + System.getenv("PATH"))
                    .environment("HOME", plane.folder())
                    .run()
                    .succeeded();
            awaitPods(3, 0);
        } finally {
            plane.call("DELETE", "/apis/autoscaling/v2/namespaces/shop/horizontalpodautoscalers/scaled", null);
        }
    }

    /** There are no kubelets for a metrics-server to ask, so a definition serves the same objects at the same path. */
    private void serveMetrics() {
        plane.load("""
            apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            metadata: {name: pods.metrics.k8s.io, annotations: {api-approved.kubernetes.io: "unapproved, for a test"}}
            spec:
              group: metrics.k8s.io
              scope: Namespaced
              names: {plural: pods, singular: podmetrics, kind: PodMetrics}
              versions: [{name: v1beta1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
            """);
        String path = "/apis/metrics.k8s.io/v1beta1/namespaces/shop/pods";
        Io.await("the metrics API").ignoreExceptions().until(() -> plane.get(path) != null);
        for (JsonNode pod : plane.list("Pod")) {
            if (pod.path("spec").has("nodeName")) {
                plane.call(
                        "POST",
                        path,
                        TestDocuments.objects(use(pod.at("/metadata/name").asText(), "99999999n", "10240Ki"))
                                .get(0));
            }
        }
    }

    /** Two nodes that are too full to take each other's pods, and a volume in the second one's zone. */
    private JsonNode zonalCluster() {
        plane.load(node("a1", "4", pool("old", "a"), "")
                + node("b1", "4", pool("old", "b"), "")
                + SHOP
                // The real controller takes a claim that only says it is bound for lost.
                + disk("data", Labels.ZONE, "b").replace("pv.kubernetes.io/bind-completed", "note"));
        plane.apply(deployment("shop/web", 2, "3", "") + deployment("shop/db", 1, "500m", mounting("data")))
                .succeeded();
        awaitPods(3, 0);
        return run("what-if --roll pool=old");
    }

    private void replace(String node, String zone) {
        assertThat(drain(node)).isTrue();
        awaitPods(3, 0);
        plane.call("DELETE", "/api/v1/nodes/" + node, null);
        plane.load(node(node + "-new", "4", pool("old", zone), ""));
    }

    private void join(JsonNode planned) {
        plane.load(node(
                planned.path("name").asText(),
                "4",
                pool("new", planned.path("zone").asText()),
                ""));
    }

    /** With no kubelet to confirm it, only a pod without a grace period goes. */
    private boolean drain(String node) {
        return plane.kubectl("drain", node, "--ignore-daemonsets", "--grace-period=0", "--timeout=30s")
                        .status()
                == 0;
    }

    /** Returns the applications of the Pending ones. */
    private List<String> awaitPods(int placed, int pending) {
        List<String> waiting = new ArrayList<>();
        Io.await(placed + " placed and " + pending + " Pending pods")
                .atMost(Duration.ofMinutes(1))
                .until(() -> {
                    List<JsonNode> pods = plane.settle(QUIET);
                    waiting.clear();
                    pods.stream()
                            .filter(pod -> !pod.path("spec").has("nodeName"))
                            .forEach(pod ->
                                    waiting.add(pod.at("/metadata/labels/app").asText()));
                    return pods.size() == placed + pending && waiting.size() == pending;
                });
        return waiting;
    }

    private JsonNode run(String line, Object... more) {
        return InProcess.run(
                        line + " -o json",
                        Stream.concat(Stream.of("--kubeconfig", plane.kubeconfig()), Stream.of(more))
                                .toArray())
                .json();
    }
}
