package io.schedlint.server;

import static io.schedlint.server.Reviews.TYPO;
import static io.schedlint.server.Reviews.deployment;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.kube.api.DaemonThreads;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.Pki;
import io.schedlint.testing.Server;
import io.schedlint.testing.TestDocuments;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The packaged program while the API server, or it itself, goes away. */
class OutageIT {
    private static final String GOOD =
            Reviews.create(deployment("in-strict", 2)).json();
    private static final String BROKEN =
            Reviews.create(deployment("in-enforce", 2, TYPO)).json();

    private static ControlPlane plane;
    private static Path config;

    @BeforeAll
    static void start() {
        plane = ControlPlane.start();
        plane.load(Reviews.CLUSTER);
        config = Io.write(plane.folder().resolve("outage.yaml"), "{staleAfterSeconds: 6, reviewBudgetMillis: 4000}");
    }

    @AfterAll
    static void stop() {
        if (plane != null) {
            plane.close();
        }
    }

    private static JsonNode response(Server server, String review) {
        return TestDocuments.parse(server.post(review).body()).path("response");
    }

    private static void awaitDenials(Server server) {
        Io.await("denials").until(() -> response(server, BROKEN).has("status"));
    }

    @Test
    void aStaleReplicaStaysReadyAdmitsAndRecovers() {
        try (Server server = Server.start(plane, "--config", config)) {
            Io.await("the first audit").until(() -> server.management("/report").statusCode() == 200);
            plane.freezeApiServer();
            try {
                Io.await("the metric").until(() -> server.metric("schedlint_view_stale") == 1);
                JsonNode response = response(server, BROKEN);
                assertThat(response.path("allowed").asBoolean()).isTrue();
                assertThat(response.path("warnings").toString()).contains("stale");
                assertThat(server.management("/q/health/ready").statusCode()).isEqualTo(200);
                assertThat(server.management("/report").body())
                        .contains("this replica has lost contact with the cluster");
                assertThat(server.management("/report.json").body()).contains("\"stale\":true");
            } finally {
                plane.thawApiServer();
            }
            awaitDenials(server);
            assertThat(server.management("/report").body()).doesNotContain("has lost contact with the cluster");
        }
    }

    @Test
    void aReviewUnderWayIsAnsweredBeforeTheProcessEnds() throws IOException {
        try (Server server = Server.start(plane, "--config", config);
                Socket socket = Pki.trusting(Io.read(server.pki().authority()))
                        .getSocketFactory()
                        .createSocket("127.0.0.1", server.port())) {
            String head = "POST /validate HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nExpect: 100-continue\r\n"
                    + "Content-Length: " + GOOD.length() + "\r\n\r\n";
            socket.getOutputStream().write(head.getBytes(StandardCharsets.UTF_8));
            assertThat(socket.getInputStream().readNBytes(12)).asString().isEqualTo("HTTP/1.1 100");

            server.process().destroy();
            Io.await("it to report not ready")
                    .until(() -> server.management("/q/health/ready").statusCode() == 503);
            // Longer than it would live with nothing under way.
            DaemonThreads.pause(Duration.ofSeconds(2));
            socket.getOutputStream().write(GOOD.getBytes(StandardCharsets.UTF_8));

            assertThat(socket.getInputStream().readAllBytes()).asString().contains("\"allowed\":true");
            Io.await("the process to end").until(() -> !server.process().isAlive());
        }
    }

    @Test
    void underLoadNoGoodWorkloadIsDeniedWhileAReplicaDiesAndTheApiServerRestarts() {
        ExecutorService clients = Executors.newCachedThreadPool();
        try (Server doomed = Server.launch(plane, "--config", config);
                Server survivor = Server.start(plane, "--config", config)) {
            doomed.awaitReady().registerFailingOpen();
            AtomicBoolean over = new AtomicBoolean();
            AtomicInteger answered = new AtomicInteger();
            List<CompletableFuture<Void>> load = IntStream.range(0, 4)
                    .mapToObj(i -> CompletableFuture.runAsync(
                            () -> {
                                while (!over.get()) {
                                    JsonNode response = ask(i % 2 == 0 ? doomed : survivor, survivor);
                                    assertThat(response.path("allowed").asBoolean())
                                            .as("%s", response)
                                            .isTrue();
                                    answered.incrementAndGet();
                                    DaemonThreads.pause(Duration.ofMillis(20));
                                }
                            },
                            clients))
                    .toList();
            try {
                Io.await("load").until(() -> answered.get() > 100);
                doomed.kill();
                // The rules point at the dead replica alone, which is the worst that a Service can do.
                plane.apply(deployment("in-strict", 2), "--dry-run=server", "--request-timeout=20s")
                        .succeeded();
                plane.restartApiServer();
                plane.load(Reviews.node("after-restart", "general", ""));
                Io.await("the new node").until(() -> survivor.metric("schedlint_view_objects", "\"Node\"") == 4);
                awaitDenials(survivor);
            } finally {
                over.set(true);
            }
            load.forEach(CompletableFuture::join);
            assertThat(survivor.metric("schedlint_review_errors_total")).isZero();
        } finally {
            clients.shutdownNow();
        }
    }

    /** As a Service does, once it has dropped a dead endpoint. */
    private static JsonNode ask(Server first, Server other) {
        try {
            return response(first, GOOD);
        } catch (RuntimeException gone) {
            return response(other, GOOD);
        }
    }

    /** In the second case new writes have taken the store past the versions that it lost. */
    @ParameterizedTest
    @ValueSource(ints = {0, 300})
    void whatARestoreOfEtcdLosesLeavesTheView(int laterWrites) {
        String quotas = "/api/v1/namespaces/in-enforce/resourcequotas";
        String review = Reviews.create(deployment("in-enforce", 2)).json();
        try (Server server = Server.start(plane, "--config", config)) {
            plane.backUp();
            IntStream.range(0, 50).forEach(number -> plane.call("POST", quotas, """
                    {"metadata": {"name": "lost-%d"}, "spec": {"hard": {"pods": "0"}}}""".formatted(number)));
            Io.await("denials").until(() -> response(server, review).has("status"));

            plane.restore(laterWrites);

            assertThat(plane.get(quotas).path("items")).isEmpty();
            Io.await("the lost quotas to leave the view").until(() -> {
                JsonNode response = response(server, review);
                assertThat(response.path("allowed").asBoolean())
                        .as("%s", response)
                        .isTrue();
                return response.at("/auditAnnotations/verdict").asText().equals("schedulable");
            });
            assertThat(server.metric("schedlint_view_objects", "ResourceQuota")).isZero();
            awaitDenials(server);
        }
    }
}
