package io.schedlint.kube.live;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.config.SettingsFile;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.live.ViewSource.State;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.node.Node;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.server.Reviews;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.OwnChart;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The view against a real API server that is stopped, frozen and turned against it. */
class LiveViewIT {
    private static final int STALE_AFTER_SECONDS = 6;

    private static ControlPlane plane;
    private static Connection connection;
    private static LiveView live;

    @BeforeAll
    static void start() {
        plane = ControlPlane.start();
        OwnChart.installRights(plane);
        connection = Connection.open(plane.kubeconfigOf(OwnChart.NAME, OwnChart.NAME), null);
        live = follow(connection);
    }

    private static LiveView follow(Connection through) {
        return LiveView.start(
                through,
                SettingsFile.parse(
                        "{exemptNamespaces: [], staleAfterSeconds: " + STALE_AFTER_SECONDS + "}", "settings.yaml"));
    }

    @AfterAll
    static void stop() {
        if (plane != null) {
            live.close();
            connection.close();
            plane.close();
        }
    }

    @BeforeEach
    void beCurrent() {
        awaitState(State.CURRENT);
    }

    private static void awaitState(State state) {
        Io.await("the view to be " + state).until(() -> live.state() == state);
    }

    private static void awaitNode(String name, boolean present) {
        Io.await("node " + name)
                .until(() -> (live.view().find(ObjectKey.of(Kind.NODE, name), Node.class) != null) == present);
    }

    private static void addNode(String name) {
        plane.load(Reviews.node(name, "general", ""));
    }

    @Test
    void aQuietClusterIsStillHeardOf() {
        long start = System.nanoTime();
        // Current after longer than the limit, with no change made, can only mean that it was heard of meanwhile.
        Io.await("the view to outlast its limit")
                .until(() -> System.nanoTime() - start > TimeUnit.SECONDS.toNanos(STALE_AFTER_SECONDS + 1)
                        && live.state() == State.CURRENT);
    }

    @Test
    void aPodLeavesWhenItFinishes() {
        ObjectKey pod = new ObjectKey(Kind.POD, "default", "web");
        plane.apply(Reviews.workload("Pod", "default", 1)).succeeded();
        Io.await("the pod").until(() -> live.view().workload(pod) != null);
        plane.call("PATCH", "/api/v1/namespaces/default/pods/web/status", "{\"status\":{\"phase\":\"Succeeded\"}}");
        Io.await("the pod to leave").until(() -> live.view().workload(pod) == null);
    }

    @Test
    void ofAllConfigMapsOnlyTheAutoscalersIsRead() {
        plane.kubectl(
                        "-n",
                        "kube-system",
                        "create",
                        "configmap",
                        "cluster-autoscaler-status",
                        "--from-literal=status=x")
                .succeeded();
        Io.await("the status").until(() -> live.view().count(Kind.CONFIG_MAP) == 1);
        assertThat(live.view().unreadable()).isEmpty();
    }

    @Test
    void aDefinitionMayComeAndGoWhileItRuns() {
        plane.apply(Reviews.NODE_POOLS).succeeded();
        Io.await("the definition").ignoreExceptions().until(() -> plane.get("/apis/karpenter.sh/v1/nodepools") != null);
        plane.call("POST", "/apis/karpenter.sh/v1/nodepools", """
                {"apiVersion": "karpenter.sh/v1", "kind": "NodePool", "metadata": {"name": "burst"}, "spec": {}}""");
        Io.await("the pool").until(() -> live.view().count(Kind.NODE_POOL) == 1);
        plane.kubectl("delete", "crd", "nodepools.karpenter.sh").succeeded();
        Io.await("the pool to leave").until(() -> live.view().count(Kind.NODE_POOL) == 0);
        aQuietClusterIsStillHeardOf();
    }

    @Test
    void aFrozenServerMakesItStaleUntilItThaws() {
        plane.freezeApiServer();
        try {
            awaitState(State.STALE);
        } finally {
            plane.thawApiServer();
        }
        awaitState(State.CURRENT);
        addNode("after-thaw");
        awaitNode("after-thaw", true);
    }

    @Test
    void aRevokedPermissionMakesItStaleAndWhatItMissedIsListedAgain() {
        addNode("removed-unseen");
        awaitNode("removed-unseen", true);
        JsonNode binding = plane.kubectl("get", "clusterrolebinding", OwnChart.NAME, "-o", "json")
                .json();
        plane.kubectl("delete", "clusterrolebinding", OwnChart.NAME).succeeded();
        awaitState(State.STALE);

        assertThat(live.catchUp(System.nanoTime()).join().orElseThrow()).contains("has failed (HTTP 403)");
        plane.kubectl("delete", "node", "removed-unseen").succeeded();
        addNode("added-unseen");
        // The restart empties the server's history, so the watches that resume get 410 Gone.
        plane.restartApiServer();
        ((ObjectNode) binding).putObject("metadata").put("name", OwnChart.NAME);
        plane.apply(binding.toString()).succeeded();

        awaitState(State.CURRENT);
        assertThat(live.view().list(Kind.NODE, Node.class))
                .extracting(Node::name)
                .contains("added-unseen")
                .doesNotContain("removed-unseen");
    }

    @Test
    void kindsThatAreForbiddenFromTheStartAreUnreadableAndBlockNothing() {
        plane.kubectl("create", "serviceaccount", "narrow").succeeded();
        plane.kubectl("create", "clusterrole", "narrow", "--verb=list,watch", "--resource=nodes,pods,namespaces")
                .succeeded();
        plane.kubectl(
                        "create",
                        "clusterrolebinding",
                        "narrow",
                        "--clusterrole=narrow",
                        "--serviceaccount=default:narrow")
                .succeeded();
        try (Connection narrow = Connection.open(plane.kubeconfigOf("default", "narrow"), null);
                LiveView partial = follow(narrow)) {
            Io.await("the narrow view").until(() -> partial.state() == State.CURRENT);
            assertThat(partial.catchUp(System.nanoTime()).join()).isEmpty();
            assertThat(partial.view().unreadable())
                    .contains(Kind.RESOURCE_QUOTA)
                    .doesNotContain(Kind.NODE, Kind.MACHINE_SET);
            assertThat(ClusterLister.list(narrow, ClusterSettings.DEFAULTS, (kind, parser) -> parser.skipChildren())
                            .unreadable())
                    .doesNotContainKeys(Kind.NODE, Kind.MACHINE_SET)
                    .hasEntrySatisfying(
                            Kind.RESOURCE_QUOTA, reason -> assertThat(reason).contains("forbidden"));
        }
    }

    @Test
    void aListIsFollowedPastItsFirstPage() {
        IntStream.range(0, 520)
                .parallel()
                .forEach(i -> plane.call(
                        "POST",
                        "/apis/scheduling.k8s.io/v1/priorityclasses",
                        "{\"metadata\":{\"name\":\"class-" + i + "\"},\"value\":1}"));
        int stored = plane.list("PriorityClass").size();
        List<Kind> listed = new ArrayList<>();
        ClusterLister.list(connection, ClusterSettings.DEFAULTS, (kind, parser) -> {
            listed.add(kind.kind());
            parser.skipChildren();
        });
        assertThat(listed).filteredOn(Kind.PRIORITY_CLASS::equals).hasSize(stored);
        try (LiveView fresh = follow(connection)) {
            Io.await("a fresh view").until(() -> fresh.state() != State.SYNCING);
            assertThat(fresh.view().count(Kind.PRIORITY_CLASS)).isEqualTo(stored);
        }
    }
}
