package io.schedlint.kube.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.fabric8.kubernetes.client.utils.HttpClientUtils;
import io.schedlint.kube.live.ClusterLister;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.testing.Io;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ConnectionTest {
    private static final String SERVER = "https://127.0.0.1:" + Io.freePort();
    private static final String KUBECONFIG = """
            apiVersion: v1
            kind: Config
            current-context: first
            clusters: [{name: local, cluster: {server: "%s"}}]
            users: [{name: me, user: {token: secret}}]
            contexts:
              - {name: first, context: {cluster: local, user: me}}
              - {name: second, context: {cluster: local, user: me, namespace: shop}}
              - {name: dangling, context: {cluster: gone, user: me}}
            """.formatted(SERVER);

    @TempDir
    Path folder;

    private Connection open(String text, String context) {
        return Connection.open(Io.write(folder.resolve("kubeconfig"), text), context);
    }

    @ParameterizedTest
    @CsvSource({", default", "second, shop"})
    void theContextGivesTheNamespace(String context, String namespace) {
        try (Connection connection = open(KUBECONFIG, context)) {
            assertThat(connection.namespace()).isEqualTo(namespace);
        }
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments(KUBECONFIG, "frist", "no context named frist; it has"),
                arguments(KUBECONFIG, "dangling", "does not define the cluster of its context dangling"),
                arguments(KUBECONFIG.replace("current-context: first", ""), null, "no current context"),
                arguments("clusters: [", null, "cannot read the kubeconfig"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFaultyKubeconfigNeverFallsBackToAnotherCluster(String text, String context, String message) {
        assertThatThrownBy(() -> open(text, context))
                .isInstanceOf(ClusterAccessException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aClientThatQuarkusBuildsGetsTheJdksTransport() {
        assertThat(HttpClientUtils.getHttpClientFactory()).isInstanceOf(JdkTransport.class);
    }

    @Test
    void aMissingKubeconfigIsNamed() {
        assertThatThrownBy(() -> Connection.open(folder.resolve("absent"), null))
                .hasMessageEndingWith("absent does not exist");
    }

    @Test
    void aClusterThatIsDownIsNamedWithTheCause() {
        try (Connection connection = open(KUBECONFIG, null)) {
            assertThatThrownBy(() -> ClusterLister.list(connection, ClusterSettings.DEFAULTS, (kind, parser) -> {}))
                    .hasMessage("cannot read the cluster at " + SERVER + ": connection refused");
        }
    }
}
