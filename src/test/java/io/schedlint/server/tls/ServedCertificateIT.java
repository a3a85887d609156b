package io.schedlint.server.tls;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.kube.pem.Pem;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.OwnChart;
import io.schedlint.testing.Pki;
import io.schedlint.testing.Registration;
import io.schedlint.testing.Server;
import io.schedlint.testing.Tunnel;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the packaged program shows in a handshake. */
class ServedCertificateIT {
    private static final String EXPIRY = "schedlint_certificate_expiry_timestamp_seconds";

    @Test
    void replacedFilesAreServedOnceBothAreThere(@TempDir Path folder) throws IOException {
        Pki old = Pki.generate(folder.resolve("old"));
        Pki renewed = Pki.generate(folder.resolve("renewed"));
        String trusted = Io.read(old.authority()) + Io.read(renewed.authority());
        X509Certificate first = Pem.certificates(Io.read(old.certificate())).get(0);
        X509Certificate second =
                Pem.certificates(Io.read(renewed.certificate())).get(0);

        try (Server server =
                Server.start(ControlPlane.shared(), "--tls-cert", old.certificate(), "--tls-key", old.key())) {
            Io.write(old.certificate(), Io.read(renewed.certificate()));
            Io.await("the mismatch to be noticed")
                    .until(() -> server.log().contains("the key does not belong to the certificate"));
            assertThat(shown(server, trusted)).isEqualTo(first);

            Io.write(old.key(), Io.read(renewed.key()));
            Io.await("the new pair")
                    .atMost(Duration.ofMinutes(1))
                    .until(() -> shown(server, trusted).equals(second));
            assertThat((long) server.metric(EXPIRY, "certificate=\"serving\""))
                    .isEqualTo(CertificateAndKey.expiry(second).getEpochSecond());
        }
    }

    @Test
    void aSelfManagedServerMakesTheApiServerTrustIt() {
        ControlPlane plane = ControlPlane.shared();
        plane.load(
                "{apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 2, memory: 4Gi, pods: 10}}}");

        try (Server server = Server.start(
                plane, "--tls-secret=schedlint-certs", "--webhook-configuration=schedlint", "--tls-name=127.0.0.1")) {
            // Helm creates the registration last, and with no caBundle.
            new Registration(plane, server.url()).apply(null, null);

            Io.await("a warning")
                    .until(() -> plane.kubectl(
                                    "run",
                                    "typo",
                                    "--image=busybox",
                                    "--dry-run=server",
                                    "--overrides={\"spec\":{\"nodeSelector\":{\"pool\":\"gpu\"}}}")
                            .err()
                            .contains("will never run"));
            assertThat(server.metric(EXPIRY, "certificate=\"ca\""))
                    .isGreaterThan(server.metric(EXPIRY, "certificate=\"serving\""));
        }
    }

    @Test
    void aSecretThatCannotBeReadEndsTheServerWithOneLine() {
        try (Server server = Server.launch(
                ControlPlane.shared(),
                "--tls-secret=another",
                "--webhook-configuration=schedlint",
                "--tls-name=127.0.0.1")) {
            Io.await("serve to end").until(() -> !server.process().isAlive());

            assertThat(server.process().exitValue()).isEqualTo(2);
            assertThat(server.log().lines())
                    .singleElement()
                    .asString()
                    .startsWith("schedlint: cannot keep certificates in Secret schedlint/another: ")
                    .contains("forbidden");
        }
    }

    @Test
    void aServerWaitsForAnApiServerThatIsOutOfReachAndSaysWhy(@TempDir Path folder) throws IOException {
        ControlPlane plane = ControlPlane.shared();
        OwnChart.installRights(plane);
        int port = Io.freePort();
        Path kubeconfig = Io.write(
                folder.resolve("kubeconfig"),
                Io.read(plane.kubeconfigOf(OwnChart.NAME, OwnChart.NAME))
                        .replace("{server:", "{proxy-url: 'http://127.0.0.1:" + port + "', server:"));
        Object[] flags = {"--tls-secret=schedlint-certs", "--webhook-configuration=schedlint", "--tls-name=127.0.0.1"};

        try (Server patient = Server.launchVia(direct -> kubeconfig, plane, flags);
                Server stopped = Server.launchVia(direct -> kubeconfig, plane, flags)) {
            for (Server server : List.of(patient, stopped)) {
                Io.await("a second try")
                        .failFast("serve ended", () -> !server.process().isAlive())
                        .until(() -> server.log().contains(port + ": connection refused; trying again in 2 s"));
            }
            stopped.terminate();
            assertThat(stopped.log()).doesNotContain("\tat ");

            try (Tunnel proxy = new Tunnel(port, URI.create(plane.url()).getPort())) {
                patient.awaitReady();
                assertThat(proxy.requests()).isNotEmpty();
            }
        }
    }

    private static X509Certificate shown(Server server, String trusted) throws IOException {
        try (SSLSocket socket =
                (SSLSocket) Pki.trusting(trusted).getSocketFactory().createSocket("127.0.0.1", server.port())) {
            socket.startHandshake();
            return (X509Certificate) socket.getSession().getPeerCertificates()[0];
        }
    }
}
