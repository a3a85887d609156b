package io.schedlint.server.tls;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.tls.WebhookConfiguration;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.OwnChart;
import io.schedlint.testing.Registration;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replicas with the chart's rights, beside Helm and GitOps tools on a real API server. They poll only when a test says so. */
class PathTokenAuthenticatorIT {
    private static final String NAME = "lint-schedlint";
    private static final String CONFIGURATION = Registration.PATH.replace("/" + OwnChart.NAME, "/" + NAME);
    private static final String VALUES = "replicas=0,nodeGuard.enabled=true";

    private final List<PathTokenAuthenticator> replicas = new ArrayList<>();
    private ControlPlane plane;
    private Connection connection;

    @BeforeEach
    void prepareTheCluster() {
        plane = ControlPlane.shared();
        plane.load("{apiVersion: v1, kind: Namespace, metadata: {name: tools}}");
    }

    @AfterEach
    void uninstall() {
        replicas.forEach(PathTokenAuthenticator::close);
        if (connection != null) {
            connection.close();
        }
        if (plane != null) {
            helm("uninstall", "--ignore-not-found");
        }
    }

    @Test
    void replicasAgreeOnOneTokenAndReplaceItWhenItIsRemoved() {
        helm("install", "deploy", "--set", VALUES);
        start(4);
        String first = agreedPath();

        plane.kubectl(
                        "patch",
                        "validatingwebhookconfiguration",
                        NAME,
                        "--type=json",
                        "-p",
                        "[{\"op\": \"remove\", \"path\": \"/webhooks/0/clientConfig/service/path\"}]")
                .succeeded();

        // The API server's refused calls are enough to make every replica look again.
        Io.await("a new token").until(() -> {
            String called = paths().get(0);
            return replicas.stream().filter(replica -> replica.allows(called)).count() == replicas.size();
        });
        String second = agreedPath();
        assertThat(replicas).noneMatch(replica -> replica.allows(first));

        // The off switch, and its undoing.
        plane.call("DELETE", CONFIGURATION, null);
        poll();
        assertThat(replicas).noneMatch(replica -> replica.allows(second) || replica.allows("/validate"));
        helm("upgrade", "deploy", "--reuse-values");
        poll();
        assertThat(agreedPath()).isNotIn(first, second);
    }

    /** Helm 4 applies on the server side, and Helm 3 on the client side. */
    @ParameterizedTest
    @ValueSource(strings = {"--server-side=true", "--server-side=false"})
    void theTokenSurvivesUpgradesAndGivesWayToARollback(String side) {
        // This renders the webhook's path as the releases before the token did.
        helm("install", "deploy", side, "--set", "replicas=0,webhook.requirePathToken=false");
        helm("upgrade", "deploy", side, "--set", "replicas=0");
        start(1);
        String path = agreedPath();

        helm("upgrade", "deploy", side, "--set", VALUES);
        assertThat(paths()).containsExactly(path, "", path);
        poll();
        assertThat(agreedPath()).isEqualTo(path);

        helm("rollback", 1, side);
        poll();
        assertThat(paths()).containsOnly("/validate");
    }

    @Test
    void gitOpsToolsFindNothingToChange() {
        helm("install", "deploy", "--set", VALUES);
        String manifest =
                helm("template", "deploy", "--kube-version=1.34.3", "-s", "templates/webhook.yaml", "--set", VALUES);
        plane.call("DELETE", CONFIGURATION, null);
        start(1);

        for (String side : List.of("--server-side=false", "--server-side=true")) {
            plane.apply(manifest, side).succeeded();
            poll();
            JsonNode before = plane.get(CONFIGURATION);

            plane.apply(manifest, side).succeeded();
            poll();

            assertThat(plane.get(CONFIGURATION).path("webhooks")).isEqualTo(before.path("webhooks"));
            assertThat(plane.get(CONFIGURATION).at("/metadata/generation"))
                    .isEqualTo(before.at("/metadata/generation"));
            assertThat(replicas).allMatch(replica -> replica.allows(paths().get(0)));
            plane.call("DELETE", CONFIGURATION, null);
        }
    }

    @Test
    void aReplicaThatMayNotReadTheConfigurationIsNotReadyAndAnswersNobody() {
        helm("install", "deploy", "--set", "replicas=0");

        PathTokenAuthenticator replica = replica("another");
        replica.poll();

        assertThat(replica.isReady()).isFalse();
        assertThat(List.of("", "/", "/validate")).noneMatch(replica::allows);
    }

    private void start(int count) {
        Stream.generate(() -> NAME).limit(count).forEach(this::replica);
        Io.await("the replicas to be ready").until(() -> {
            poll();
            return replicas.stream().allMatch(PathTokenAuthenticator::isReady);
        });
    }

    private PathTokenAuthenticator replica(String configuration) {
        if (connection == null) {
            connection = Connection.open(plane.kubeconfigOf("tools", NAME), null);
        }
        PathTokenAuthenticator replica =
                PathTokenAuthenticator.start(new WebhookConfiguration(connection, configuration), Duration.ofDays(1));
        replicas.add(replica);
        return replica;
    }

    private void poll() {
        replicas.forEach(PathTokenAuthenticator::poll);
    }

    /** Asserts that all webhooks have one path with a token, and that every replica answers there. */
    private String agreedPath() {
        List<String> paths = paths();
        String path = paths.get(0);
        assertThat(paths).containsOnly(path);
        assertThat(PathToken.parse(path)).isPresent();
        assertThat(replicas).allMatch(replica -> replica.allows(path));
        return path;
    }

    private List<String> paths() {
        return plane.get(CONFIGURATION)
                .path("webhooks")
                .valueStream()
                .map(webhook -> webhook.at("/clientConfig/service/path").asText())
                .toList();
    }

    private String helm(String verb, Object... arguments) {
        return plane.helm(Stream.concat(Stream.of(verb, "lint", "-n", "tools"), Stream.of(arguments))
                        .toArray())
                .succeeded()
                .out();
    }
}
