package io.schedlint.kube.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schedlint.document.json.Json;
import io.schedlint.testing.Io;
import io.schedlint.testing.Pki;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BusyServerTest {
    private EchoServer server;
    private Connection connection;

    @BeforeEach
    void connect(@TempDir Path folder) throws Exception {
        server = new EchoServer(Pki.generate(folder));
        connection = Connection.open(Io.write(folder.resolve("kubeconfig"), """
                current-context: c
                contexts: [{name: c, context: {cluster: c}}]
                clusters: [{name: c, cluster: {server: "https://127.0.0.1:%d", certificate-authority: ca.crt}}]
                """.formatted(server.port())), null);
    }

    @AfterEach
    void close() {
        connection.close();
        server.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            429 | 7                             | 7
            429 |                               | 1
            429 | soon                          | 1
            429 | Thu, 1 Jan 1970 00:00:30 GMT  | 30
            429 | Wed, 31 Dec 1969 23:00:00 GMT | 0
            429 | 3600                          |
            503 | 2                             | 2
            503 |                               |
            403 | 2                             |
            """)
    void theServerSaysHowLongToWait(int status, String retryAfter, Long seconds) {
        assertThat(new ApiException(status, Json.NODES.missingNode(), retryAfter).pause(Instant.EPOCH))
                .isEqualTo(seconds == null ? null : Duration.ofSeconds(seconds));
    }

    @Test
    void discoveryIsAskedAgainUpToTenTimes() throws Exception {
        throttle(9);
        assertThat(connection.get("/apis").path("path").asText()).isEqualTo("/apis");

        throttle(10);
        assertThatThrownBy(() -> connection.get("/apis")).hasMessage("slow down (HTTP 429)");
    }

    @Test
    void aWaitOfAnHourIsAFailure() {
        server.answerOnce(429, "{}", "Retry-After", "3600");

        assertThatThrownBy(() -> connection.get("/apis")).hasMessageContaining("429");
    }

    private void throttle(int times) {
        for (int time = 0; time < times; time++) {
            server.answerOnce(429, "{\"message\": \"slow down\"}", "Retry-After", "0");
        }
    }

    @Test
    void silenceIsCalledThat() throws Exception {
        connection.get("/api");
        server.keepSilentOnce();

        assertThatThrownBy(() -> connection.stream("/api", Connection.JSON, Duration.ofSeconds(1)))
                .hasMessage("no answer for 1 s");
    }
}
