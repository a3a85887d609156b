package io.schedlint.server.tls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.pem.CertificateProblem;
import io.schedlint.kube.pem.Pem;
import io.schedlint.kube.tls.ClusterCertificateStore;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.OwnChart;
import io.schedlint.testing.Registration;
import io.schedlint.testing.TestDocuments;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Replicas with the chart's rights, on a real API server, with the waits cut from minutes to seconds. */
class SelfManagedIT {
    private static final String SECRET = "/api/v1/namespaces/schedlint/secrets/schedlint-certs";
    private static final CertificateLifetimes QUICK = new CertificateLifetimes(
            Duration.ofDays(9), Duration.ofDays(3), Duration.ofSeconds(4), Duration.ofMillis(200));

    private final List<Certificates> replicas = new CopyOnWriteArrayList<>();
    private final int port = Io.freePort();
    private ControlPlane plane;
    private Connection connection;
    private Registration registration;

    @BeforeEach
    void install() {
        plane = ControlPlane.shared();
        OwnChart.installRights(plane);
        registration = new Registration(plane, "https://127.0.0.1:" + port);
        registration.apply("Fail", null, "nodeGuard.enabled=true");
        connection = Connection.open(plane.kubeconfigOf(OwnChart.NAME, OwnChart.NAME), null);
    }

    @AfterEach
    void uninstall() {
        replicas.forEach(Certificates::close);
        if (connection != null) {
            connection.close();
            registration.remove();
        }
    }

    @Test
    void replicasThatStartTogetherAgreeAndChangeNothingButCaBundle() {
        JsonNode before = plane.get(Registration.PATH).path("webhooks");

        Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> replica("schedlint-certs"), task -> new Thread(task).start()))
                .limit(4)
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(replicas)
                .extracting(SelfManagedIT::served)
                .containsOnly(stored("tls.crt").get(0));
        String bundle = plane.get(SECRET).at("/data/ca.crt").asText();
        before.forEach(webhook -> webhook.withObjectProperty("clientConfig").put("caBundle", bundle));
        assertThat(plane.get(Registration.PATH).path("webhooks")).isEqualTo(before);
    }

    @Test
    void theApiServerNeverFailsAHandshakeWhileTheCaAndCertificateRotate() throws Exception {
        Certificates serving = replica("schedlint-certs");
        replica("schedlint-certs");
        HttpsServer webhook = admitEverything(serving);
        try {
            Io.await("the API server to trust the CA").ignoreExceptions().until(this::review);
            List<X509Certificate> oldBundle = stored("ca.crt");
            Set<X509Certificate> seen = new HashSet<>(Set.of(served(serving)));

            plane.call("PATCH", SECRET, "{\"data\":{\"ca.key\":null}}");

            // The webhook fails closed and hangs up after each review, so one bad handshake ends this with a refusal.
            Io.await("the old CA to leave caBundle")
                    .pollInterval(Duration.ofMillis(20))
                    .until(() -> {
                        seen.add(served(serving));
                        return review()
                                && !certificates(plane.get(Registration.PATH).at("/webhooks/0/clientConfig/caBundle"))
                                        .containsAll(oldBundle);
                    });
            Io.await("reviews under the new bundle")
                    .during(Duration.ofSeconds(1))
                    .until(this::review);
            assertThat(seen).hasSize(2);
            assertThat(stored("ca.crt")).hasSize(1);
        } finally {
            webhook.stop(0);
        }
    }

    @Test
    void anEmptiedSecretAndCaBundleAreRestoredAsTheyWere() {
        replica("schedlint-certs");
        JsonNode data = plane.get(SECRET).path("data");

        plane.call("PATCH", SECRET, "{\"data\":null}");
        registration.remove();
        registration.apply("Fail", null);

        Io.await("both to be restored").untilAsserted(() -> {
            assertThat(plane.get(SECRET).path("data")).isEqualTo(data);
            assertThat(plane.get(Registration.PATH).at("/webhooks/0/clientConfig/caBundle"))
                    .isEqualTo(data.path("ca.crt"));
        });
    }

    @Test
    void aDeletedSecretIsPutBackAsItWas() {
        replica("schedlint-certs");
        JsonNode data = plane.get(SECRET).path("data");

        plane.call("DELETE", SECRET, null);

        Io.await("the Secret")
                .ignoreExceptions()
                .until(() -> plane.get(SECRET).path("data").equals(data));
        assertThat(plane.get(SECRET)
                        .at("/metadata/labels")
                        .path("app.kubernetes.io/managed-by")
                        .asText())
                .isEqualTo("Helm");
    }

    @Test
    void aNewReplicaMakesADeletedSecretAndKeepsTheOldReplicasTrusted() {
        replica("schedlint-certs").close();
        List<X509Certificate> oldBundle = stored("ca.crt");
        plane.call("DELETE", SECRET, null);

        assertThat(served(replica("schedlint-certs")))
                .isEqualTo(stored("tls.crt").get(0));
        assertThat(certificates(plane.get(Registration.PATH).at("/webhooks/0/clientConfig/caBundle")))
                .hasSize(2)
                .containsAll(oldBundle);
    }

    @Test
    void aRoleOfOnesOwnThatMayCreateButNotPatchIsEnough() {
        plane.kubectl("create", "role", "own", "-n", OwnChart.NAME, "--resource=secrets", "--verb=get,update,create")
                .succeeded();
        plane.kubectl(
                        "create",
                        "rolebinding",
                        "own",
                        "-n",
                        OwnChart.NAME,
                        "--role=own",
                        "--serviceaccount=schedlint:schedlint")
                .succeeded();
        try {
            Io.await("the rights").ignoreExceptions().until(() -> replica("own") != null);

            assertThat(plane.get(SECRET.replace("schedlint-certs", "own"))
                            .path("data")
                            .has("tls.crt"))
                    .isTrue();
        } finally {
            plane.kubectl("delete", "role,rolebinding,secret", "own", "-n", OwnChart.NAME);
        }
    }

    @Test
    void aSecretThatIsNotItsOwnIsRefusedByName() {
        assertThatThrownBy(() -> replica("another"))
                .isInstanceOf(CertificateProblem.class)
                .hasMessageContainingAll("Secret schedlint/another", "forbidden");
    }

    private Certificates replica(String secret) {
        Certificates replica = Certificates.selfManaged(
                new ClusterCertificateStore(connection, OwnChart.NAME, secret, OwnChart.NAME),
                List.of("127.0.0.1"),
                QUICK);
        replicas.add(replica);
        return replica;
    }

    private boolean review() {
        String pod =
                "{\"metadata\":{\"name\":\"probe\"},\"spec\":{\"containers\":[{\"name\":\"main\",\"image\":\"app\"}]}}";
        return plane.call("POST", "/api/v1/namespaces/default/pods?dryRun=All", pod)
                .has("spec");
    }

    private HttpsServer admitEverything(Certificates certificates) throws Exception {
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(new KeyManager[] {certificates.keyManager()}, null, null);
        HttpsServer server = HttpsServer.create(new InetSocketAddress("127.0.0.1", port), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        server.createContext("/validate", exchange -> {
            JsonNode uid = TestDocuments.parse(
                            new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8))
                    .at("/request/uid");
            byte[] reply = """
                    {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": {"uid": %s, "allowed": true}}
                    """.formatted(uid).getBytes(StandardCharsets.UTF_8);
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.getResponseHeaders().add("Connection", "close");
            exchange.sendResponseHeaders(200, reply.length);
            exchange.getResponseBody().write(reply);
            exchange.close();
        });
        server.start();
        return server;
    }

    private List<X509Certificate> stored(String file) {
        return certificates(plane.get(SECRET).path("data").path(file));
    }

    private static List<X509Certificate> certificates(JsonNode base64) {
        return Pem.certificates(new String(Base64.getDecoder().decode(base64.asText()), StandardCharsets.UTF_8));
    }

    private static X509Certificate served(Certificates replica) {
        return replica.keyManager().getCertificateChain(replica.keyManager().chooseServerAlias("EC", null, null))[0];
    }
}
