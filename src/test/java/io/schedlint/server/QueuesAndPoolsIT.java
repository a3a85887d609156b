package io.schedlint.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.engine.scaleup.Autoscaled;
import io.schedlint.model.queue.Kueue;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.Queues;
import io.schedlint.testing.Result;
import io.schedlint.testing.Scenario;
import io.schedlint.testing.Schedlint;
import io.schedlint.testing.Server;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Kueue's and Karpenter's objects on a real API server. Neither runs, so each Job is suspended as Kueue's webhook would do. */
class QueuesAndPoolsIT {
    private static final Map<String, String> CLUSTER_KINDS =
            Map.of("ClusterQueue", "clusterqueues", "ResourceFlavor", "resourceflavors");

    private static ControlPlane plane;
    private static Server server;

    @BeforeAll
    static void start() {
        plane = ControlPlane.shared();
        plane.load(Reviews.CLUSTER + Reviews.namespace("kueue-system", "off"));
        server = Server.startPatient(plane).register();
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.close();
        }
        plane.kubectl("delete", "crd", "--all").succeeded();
    }

    private static String definition(String kind, String plural, String scope) {
        return "---\n"
                + Reviews.NODE_POOLS
                        .replace("karpenter.sh", Kueue.GROUP)
                        .replace("NodePool", kind)
                        .replace("nodepools", plural)
                        .replace("name: v1,", "name: v1beta2,")
                        .replace("scope: Cluster", "scope: " + scope);
    }

    private static String queue(int cpus, int used) {
        return Queues.clusterQueue("research", "general %d used=%d".formatted(cpus, used), "")
                .toString()
                .replace("nvidia.com/gpu", "cpu");
    }

    private static String job(String namespace, String queue, int pods) {
        ObjectNode job =
                Queues.in(queue, Scenario.workload("Job", "suspend: true, parallelism: " + pods, "requests: {cpu: 1}"));
        job.withObject("/metadata").put("namespace", namespace);
        return job.toString();
    }

    private static Result tryOut(String manifest) {
        return plane.apply(manifest, "--dry-run=server");
    }

    @Test
    void followsKueueFromItsInstallationToItsRemoval() {
        assertThat(tryOut(job("in-enforce", "training", 3)).succeeded().err()).isEmpty();

        CLUSTER_KINDS.forEach((kind, plural) ->
                plane.apply(definition(kind, plural, "Cluster")).succeeded());
        plane.apply(definition("LocalQueue", "localqueues", "Namespaced")).succeeded();
        plane.kubectl("wait", "crd", "--all", "--for", "condition=Established").succeeded();
        Stream.of(
                        Queues.configuration(Queues.FRAMEWORKS),
                        Queues.object("ResourceFlavor", "general", "spec: {nodeLabels: {pool: general}}"),
                        queue(2, 2),
                        Queues.localQueue("in-enforce", "training", "research"),
                        Queues.localQueue("in-strict", "training", "research"))
                .forEach(object -> plane.apply(object.toString()).succeeded());

        Io.await("a denial")
                .atMost(Duration.ofMinutes(2))
                .untilAsserted(() -> assertThat(
                                tryOut(job("in-enforce", "training", 3)).err())
                        .contains("denied the request", "[queue-quota]", "2 pods at a time")
                        .doesNotContain("configuration"));
        assertThat(tryOut(job("in-strict", "training", 2)).succeeded().err()).contains("waits its turn");
        assertThat(tryOut(job("in-strict", "trianing", 2)).err())
                .contains("denied the request", "did you mean training?");

        plane.apply(job("in-enforce", "training", 2)).succeeded();
        Io.await("a warning")
                .untilAsserted(() -> assertThat(tryOut(queue(1, 2)).succeeded().err())
                        .contains("with this ClusterQueue", "Job in-enforce/web"));

        Path snapshot = plane.folder().resolve("queues.json");
        Io.write(
                snapshot,
                Schedlint.run("snapshot", "--kubeconfig", plane.kubeconfig())
                        .succeeded()
                        .out());
        assertThat(Schedlint.runWithInput(job("in-strict", "training", 3), "check", "-f", "-", "--snapshot", snapshot)
                        .out())
                .contains("will never run", "queue-quota");
        assertThat(Schedlint.run("audit", "--snapshot", snapshot, "--fail-on", "stuck")
                        .succeeded()
                        .out())
                .contains("Waiting their turn");

        plane.kubectl("delete", "crd", "clusterqueues." + Kueue.GROUP, "localqueues." + Kueue.GROUP)
                .succeeded();
        Io.await("silence")
                .atMost(Duration.ofMinutes(2))
                .untilAsserted(() -> assertThat(tryOut(job("in-strict", "training", 3))
                                .succeeded()
                                .err())
                        .isEmpty());
    }

    @Test
    void strictAdmitsARoutineScaleUpAndDeniesOneThatALimitStops() {
        plane.apply(Reviews.NODE_POOLS).succeeded();
        plane.kubectl("wait", "crd", "--all", "--for", "condition=Established").succeeded();
        Autoscaled.nodePool(
                        Scenario.nodes(""),
                        "default",
                        "{key: node.kubernetes.io/instance-type, operator: In, values: [m5.xlarge]}",
                        "limits: {cpu: 8},")
                .objects()
                .forEach(pool -> plane.apply(pool.toString()).succeeded());
        IntFunction<String> replicas = count -> Reviews.cpu(
                "3", Reviews.deployment("in-strict", count, "nodeSelector: {karpenter.sh/nodepool: default}"));

        Io.await("a promise")
                .atMost(Duration.ofMinutes(2))
                .untilAsserted(() -> assertThat(tryOut(replicas.apply(2)).err())
                        .hasLineCount(1)
                        .startsWith("Warning: Deployment web will run after NodePool default adds 2 nodes"));
        assertThat(tryOut(replicas.apply(3)).err()).contains("denied the request", "NodePool default");
    }
}
