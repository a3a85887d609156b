package io.schedlint.server.tls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schedlint.server.Reviews;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.Registration;
import io.schedlint.testing.Result;
import io.schedlint.testing.Server;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The packaged program with certificates from files, called by a real API server and by someone else. */
class PathTokenIT {
    private static final String REFUSALS = "schedlint_unauthenticated_requests_total";
    private static final String NAMESPACE = "in-enforce";

    @Test
    void onlyTheApiServerIsAnswered() throws IOException {
        ControlPlane plane = ControlPlane.shared();
        plane.load(Reviews.CLUSTER);
        String typo = Reviews.deployment(NAMESPACE, 1, Reviews.TYPO);
        String forged = Reviews.create(typo).json();

        try (Server server = Server.start(plane, "--require-path-token", "--webhook-configuration=schedlint")) {
            for (String path :
                    List.of("/validate", "/", "/validate/", PathToken.random().path())) {
                HttpResponse<String> answer = server.postTo(path, forged);
                assertThat(answer.statusCode()).isEqualTo(403);
                assertThat(answer.body()).contains("only the API server").doesNotContain("general");
            }
            assertThat(server.postTo("/validate", "x".repeat(4 << 20)).statusCode())
                    .isEqualTo(403);
            assertThat(statusBeforeTheBodyIsSent(server)).contains("403");
            assertThat(server.metric(REFUSALS)).isEqualTo(6);
            assertThat(server.metric("schedlint_reviews_total")).isZero();

            server.registerFailingOpen("nodeGuard.enabled=true");

            // Until the replica has set the token it refuses the API server too, and that must block nothing.
            Io.await("a denial").until(() -> {
                Result result = plane.apply(typo, "--dry-run=server");
                assertThat(result.err()).doesNotContain("/validate", "only the API server");
                return result.err().contains("did you mean general");
            });
            List<String> paths = plane.get(Registration.PATH).findValuesAsText("url").stream()
                    .map(url -> URI.create(url).getPath())
                    .distinct()
                    .toList();
            assertThat(paths).as("the paths of all webhooks").hasSize(1);
            assertThat(server.post(forged).statusCode()).isEqualTo(403);
            assertThat(server.postTo(paths.get(0), forged).body()).contains("did you mean general");
            assertThat(List.of(
                            server.log(),
                            server.postTo(paths.get(0), "{}").body(),
                            server.management("/q/metrics").body(),
                            server.management("/q/health").body()))
                    .noneMatch(text -> text.contains(paths.get(0).replace("/validate/", "")));
        }
    }

    @Test
    void aClientCertificateIsStillRequiredBesideTheToken() {
        ControlPlane plane = ControlPlane.shared();
        plane.load(Reviews.CLUSTER);
        String typo = Reviews.deployment(NAMESPACE, 1, Reviews.TYPO);

        try (Server server = Server.start(
                plane, "--require-path-token", "--webhook-configuration=schedlint", "--client-ca", plane.authority())) {
            server.registerFailingOpen();

            Io.await("a denial")
                    .until(() -> plane.apply(typo, "--dry-run=server").err().contains("did you mean general"));
            String path = URI.create(plane.get(Registration.PATH)
                            .at("/webhooks/0/clientConfig/url")
                            .asText())
                    .getPath();
            assertThatThrownBy(() -> server.postTo(path, Reviews.create(typo).json()))
                    .hasCauseInstanceOf(IOException.class);
        }
    }

    private static String statusBeforeTheBodyIsSent(Server server) throws IOException {
        try (Socket socket =
                server.pki().client().sslContext().getSocketFactory().createSocket("127.0.0.1", server.port())) {
            socket.setSoTimeout(30_000);
            socket.getOutputStream()
                    .write("POST /validate HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000\r\n\r\n"
                            .getBytes(StandardCharsets.US_ASCII));
            return new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.US_ASCII))
                    .readLine();
        }
    }
}
