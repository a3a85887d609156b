package io.schedlint.server;

import static io.schedlint.server.Reviews.TYPO;
import static io.schedlint.server.Reviews.deployment;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.LaggingProxy;
import io.schedlint.testing.OwnChart;
import io.schedlint.testing.Result;
import io.schedlint.testing.Server;
import io.schedlint.testing.TestDocuments;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Workloads sent right after the change that lets them run, to a server whose watches are late. */
class ConfirmationIT {
    private static final String BROKEN = deployment("in-enforce", 1, TYPO);

    private static ControlPlane plane;
    private static LaggingProxy proxy;
    private static Server server;

    @BeforeAll
    static void start() {
        plane = ControlPlane.shared();
        plane.load(Reviews.CLUSTER);
        proxy = new LaggingProxy(plane);
        // A busy machine must not turn a verdict into unknown. Watches last 5 s.
        Path config = Io.write(
                plane.folder().resolve("confirming.yaml"), "{reviewBudgetMillis: 4000, staleAfterSeconds: 30}");
        server = Server.through(proxy, plane, "--config", config).register();
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.close();
            proxy.close();
        }
    }

    @BeforeEach
    void lag() {
        proxy.lag(Duration.ofMillis(400));
        awaitDenial(BROKEN);
    }

    private static JsonNode review(String manifest) {
        return TestDocuments.parse(server.post(Reviews.create(manifest).json()).body())
                .path("response");
    }

    private static void awaitDenial(String manifest) {
        Io.await("a denial").until(() -> review(manifest).has("status"));
    }

    /** On its merits, and not for want of a confirmation. */
    private static void assertAdmitted(String manifest, String verdict) {
        JsonNode response = review(manifest);
        assertThat(response.path("allowed").asBoolean()).as("%s", response).isTrue();
        assertThat(response.at("/auditAnnotations/verdict").asText())
                .as("%s", response)
                .isEqualTo(verdict);
    }

    private static void assertUnconfirmed(String reason) {
        JsonNode response = review(BROKEN);
        assertThat(response.path("allowed").asBoolean()).as("%s", response).isTrue();
        assertThat(response.path("warnings").toString()).contains("could not confirm", reason);
    }

    private static void label(String path, String key, String value) {
        plane.call("PATCH", path, "{\"metadata\":{\"labels\":{\"" + key + "\":\"" + value + "\"}}}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"in-enforce", "in-strict"})
    void aNodeWasJustLabelled(String namespace) {
        label("/api/v1/nodes/general-1", "team", namespace);
        assertAdmitted(deployment(namespace, 1, "nodeSelector: {team: " + namespace + "}"), "schedulable");
    }

    @Test
    void aQuotaWasJustRaisedOrDeleted() {
        String quotas = "/api/v1/namespaces/rationed/resourcequotas";
        plane.load(Reviews.namespace("rationed", "enforce"));
        plane.call("POST", quotas, "{\"metadata\":{\"name\":\"cpu\"},\"spec\":{\"hard\":{\"requests.cpu\":\"1\"}}}");
        awaitDenial(deployment("rationed", 2));
        plane.call("PATCH", quotas + "/cpu", "{\"spec\":{\"hard\":{\"requests.cpu\":\"2\"}}}");
        assertAdmitted(deployment("rationed", 2), "schedulable");
        awaitDenial(deployment("rationed", 3));
        plane.call("DELETE", quotas + "/cpu", null);
        assertAdmitted(deployment("rationed", 3), "schedulable");
    }

    @Test
    void theModeWasJustRelaxed() {
        plane.load(Reviews.namespace("relaxed", "enforce"));
        awaitDenial(deployment("relaxed", 1, TYPO));
        label("/api/v1/namespaces/relaxed", "schedlint.io/mode", "warn");
        assertAdmitted(deployment("relaxed", 1, TYPO), "never");
    }

    @Test
    void whatOneApplySentJustBeforeIsNotMissing() {
        Result result =
                plane.apply("""
                ---
                {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: urgent}, value: 10}
                ---
                {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: sandbox}, handler: runsc}
                """ + deployment("in-warn", 1, "priorityClassName: urgent", "runtimeClassName: sandbox"));
        assertThat(result.succeeded().err()).isEmpty();
    }

    @Test
    void aPoolWasJustMadeOfAKindThatWasJustDefined() {
        String pools = "/apis/karpenter.sh/v1/nodepools";
        plane.apply(Reviews.NODE_POOLS).succeeded();
        try {
            Io.await("the definition").ignoreExceptions().until(() -> plane.get(pools) != null);
            plane.call("POST", pools, """
                    {"apiVersion": "karpenter.sh/v1", "kind": "NodePool", "metadata": {"name": "burst"},
                     "spec": {"template": {"metadata": {"labels": {"pool": "burst"}}, "spec": {}}}}""");
            assertAdmitted(deployment("in-enforce", 1, "nodeSelector: {pool: burst}"), "waits");
        } finally {
            plane.kubectl("delete", "crd", "nodepools.karpenter.sh").succeeded();
        }
    }

    @Test
    void aKindWithTooManyObjectsToReadAgainIsConfirmedToo() {
        String ranges = "/api/v1/namespaces/crowded/limitranges";
        proxy.lag(Duration.ofMillis(50));
        plane.load(Reviews.namespace("crowded", "enforce"));
        try {
            IntStream.range(0, 210)
                    .parallel()
                    .forEach(i -> plane.call("POST", ranges, """
                            {"metadata": {"name": "range-%d"}, "spec": {"limits": [{"type": "Container", "min": {"cpu": "%s"}}]}}
                            """.formatted(i, i == 0 ? "2" : "1m")));
            Io.await("the ranges").until(() -> server.metric("schedlint_view_objects", "\"LimitRange\"") == 210);
            awaitDenial(deployment("crowded", 1));
            plane.call("DELETE", ranges + "/range-0", null);
            assertAdmitted(deployment("crowded", 1), "schedulable");
        } finally {
            plane.call("DELETE", ranges, null);
        }
    }

    @Test
    void aViewThatDoesNotCatchUpInTimeDeniesNothing() {
        proxy.lag(Duration.ofSeconds(5));
        label("/api/v1/nodes/general-2", "seen", "late");
        assertUnconfirmed("did not catch up");
    }

    @Test
    void aRevokedRightStopsDenialsUntilItIsBack() {
        plane.kubectl("delete", "clusterrolebinding", OwnChart.NAME).succeeded();
        try {
            assertUnconfirmed("HTTP 403");
            Io.await("a watch to fail").until(() -> review(BROKEN).toString().contains("has failed (HTTP 403)"));
            assertThat(server.log()).contains("is forbidden");
        } finally {
            OwnChart.installRights(plane);
        }
        awaitDenial(BROKEN);
    }
}
