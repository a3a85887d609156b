package io.schedlint.kube.live;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schedlint.testing.Io;
import io.schedlint.testing.Pki;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

    @Test
    void silenceIsCalledThat() throws Exception {
        connection.get("/api");
        server.keepSilentOnce();

        assertThatThrownBy(() -> connection.stream("/api", Duration.ofSeconds(1)))
                .hasMessage("no answer for 1 s");
    }
}
