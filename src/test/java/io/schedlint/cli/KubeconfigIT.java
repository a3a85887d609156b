package io.schedlint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.testing.Command;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.Result;
import io.schedlint.testing.Schedlint;
import io.schedlint.testing.Tools;
import io.schedlint.testing.Tunnel;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged program and kubectl on the same kubeconfig. KubeconfigTest has the rules. */
class KubeconfigIT {
    private static ControlPlane plane;

    @TempDir
    Path folder;

    @BeforeAll
    static void prepareTheCluster() {
        plane = ControlPlane.shared();
        plane.load("{apiVersion: v1, kind: Node, metadata: {name: seen-by-admins}}");
    }

    @Test
    void whatKubectlIsForbiddenAsSomeoneElseIsNotRead() {
        Path file = edited("user: {token:", "user: {as: jane, token:");

        assertThat(kubectl(file).run().err()).contains("User \"jane\" cannot list resource \"nodes\"");
        Result result = Schedlint.run("snapshot", "--kubeconfig", file);
        assertThat(result.out()).doesNotContain("seen-by-admins");
        assertThat(result.out() + result.err()).contains("jane");
    }

    @Test
    void theEnvironmentsProxyLeadsToAServerUnderAnotherName() throws IOException {
        Path file = edited(
                "server: \"" + plane.url() + "\"", "server: 'https://cluster.invalid', tls-server-name: localhost");

        try (Tunnel proxy = new Tunnel(URI.create(plane.url()).getPort())) {
            for (Command command : new Command[] {kubectl(file), Schedlint.command("snapshot", "--kubeconfig", file)}) {
                command.environment("HTTPS_PROXY", "http://" + proxy.address()).environment("NO_PROXY", "none.invalid");

                assertThat(command.run().succeeded().out()).contains("seen-by-admins");
            }
        }
    }

    @Test
    void aLoginProgramsOwnWordsReachTheUser() {
        Path file = edited("user: {token:", """
                user: {exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: sh, \
                args: [-c, "echo your session has ended >&2; exit 9"]}, unused:""");

        Result result = Schedlint.run("snapshot", "--kubeconfig", file);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err().lines())
                .containsExactly(
                        "your session has ended",
                        "schedlint: the kubeconfig's login program sh failed with exit status 9");
    }

    private Path edited(String from, String to) {
        return Io.write(
                folder.resolve("kubeconfig"), Io.read(plane.kubeconfig()).replace(from, to));
    }

    private Command kubectl(Path file) {
        return Command.of(Tools.kubernetes("kubectl"), "--kubeconfig", file, "--cache-dir", folder, "get", "nodes");
    }
}
