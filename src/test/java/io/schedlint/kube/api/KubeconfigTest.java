package io.schedlint.kube.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Json;
import io.schedlint.kube.access.Access;
import io.schedlint.testing.Command;
import io.schedlint.testing.Io;
import io.schedlint.testing.Pki;
import io.schedlint.testing.TestDocuments;
import io.schedlint.testing.Tunnel;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each part of a kubeconfig puts on the wire. All of them are in flow style, and their paths are relative. */
class KubeconfigTest {
    private static final String V1 = "client.authentication.k8s.io/v1";
    private static final String EXEC = "exec: {apiVersion: " + V1 + ", command: ./login, interactiveMode: Never";
    private static final String TRUST = "certificate-authority: ca.crt";
    private static Pki pki;

    @TempDir
    Path folder;

    private final Map<String, String> environment = new HashMap<>();
    private EchoServer server;
    private String url;

    @BeforeAll
    static void issue(@TempDir Path certificates) {
        pki = Pki.generate(certificates);
    }

    @BeforeEach
    void start() throws Exception {
        server = new EchoServer(pki);
        url = "https://127.0.0.1:" + server.port();
        Files.copy(pki.authority(), folder.resolve("ca.crt"));
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            token: abc                                   | authorization                    | Bearer abc
            tokenFile: token                             | authorization                    | Bearer filed
            token: abc, tokenFile: token                 | authorization                    | Bearer filed
            token: abc, tokenFile: absent                | authorization                    | Bearer abc
            token: abc, exec: {command: ./absent}        | authorization                    | Bearer abc
            username: me, password: pw                   | authorization                    | Basic bWU6cHc=
            auth-provider: {name: oidc, config: {id-token: abc}} | authorization            | Bearer abc
            as: jane                                     | impersonate-user                 | jane
            as: jane, as-uid: "7"                        | impersonate-uid                  | 7
            as: jane, as-groups: [dev, ops]              | impersonate-group                | dev,ops
            as: jane, as-user-extra: {acme.io/team: [a]} | impersonate-extra-acme.io%2fteam | a
            """)
    void aUserSends(String user, String header, String value) throws IOException {
        Io.write(folder.resolve("token"), "filed\n");

        assertThat(seen(TRUST, user).path(header).asText()).isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            proxy-url: "socks5://127.0.0.1:1080"   | token: abc               | proxy-url names a socks5:// proxy
            proxy-url: "https://me:pw@127.0.0.1"   | token: abc               | proxy-url names a https:// proxy
            proxy-url: "http://127.0.0.1:99999"    | token: abc               | proxy-url has a port above 65535
            certificate-authority: absent.crt      | token: abc               | absent.crt: no such file
            certificate-authority: kubeconfig      | token: abc               | certificate-authority: found no PEM
            certificate-authority-data: "?"        | token: abc               | certificate-authority-data: is not base64
            insecure-skip-tls-verify: maybe        | token: abc               | must be true or false
            ''                                     | tokenFile: absent        | absent: no such file
            ''                                     | token: "a\\nb"           | the token has a line break
            ''                                     | client-certificate: ca.crt | found no PEM private key
            ''                                     | as-groups: [dev]         | user.as: is missing
            ''                                     | as: jörg                 | user.as: a character outside ASCII
            ''                                     | auth-provider: {name: gcp} | the provider gcp has no token
            ''                                     | exec: {command: x, apiVersion: v0} | apiVersion: must be one of
            """)
    void whatCannotWorkIsRefusedByName(String cluster, String user, String message) {
        assertThatThrownBy(() -> open(cluster, user))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("pw@");
    }

    @Test
    void aServerMayHaveAPathAndNoScheme() throws IOException {
        url = "127.0.0.1:" + server.port() + "/k8s/clusters/c-1/";

        assertThat(seen(TRUST, "").path("path").asText()).isEqualTo("/k8s/clusters/c-1/api");
    }

    @Test
    void theFirstOfSeveralFilesToSetANameHasIt() throws IOException {
        Path first = Io.write(Files.createDirectory(folder.resolve("first")).resolve("config"), """
                current-context: c
                users: [{name: u, user: {tokenFile: token}}]
                """);
        Io.write(first.resolveSibling("token"), "first");
        environment.put("KUBECONFIG", first + "::" + folder.resolve("absent") + ":" + write(TRUST, "token: second"));

        try (Connection connection = open(null)) {
            assertThat(authorization(connection)).isEqualTo("Bearer first");
        }
    }

    @Test
    void aPodUsesItsServiceAccountAndTakesUpItsNextToken() throws IOException {
        environment.putAll(Map.of(
                "HOME", folder.toString(),
                "KUBERNETES_SERVICE_HOST", "127.0.0.1",
                "KUBERNETES_SERVICE_PORT", String.valueOf(server.port())));
        Io.write(folder.resolve("namespace"), "tools");
        Io.write(folder.resolve("token"), "old");

        try (Connection connection = open(null)) {
            assertThat(connection.namespace()).isEqualTo("tools");
            assertThat(authorization(connection)).isEqualTo("Bearer old");
            Io.write(folder.resolve("token"), "new");
            server.answerOnce(401, "{}");
            assertThat(authorization(connection)).isEqualTo("Bearer new");

            server.answerOnce(401, "{}");
            assertThatThrownBy(() -> authorization(connection)).hasMessageContaining("401");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "genpkey -algorithm ed25519",
        "genpkey -algorithm ec -pkeyopt ec_paramgen_curve:P-256",
        "ecparam -genkey -name prime256v1",
        "genrsa"
    })
    void aClientKeyMayBeOfAnyKind(String generation) throws IOException {
        issueClient("jane", generation);
        String key = Base64.getEncoder().encodeToString(Files.readAllBytes(folder.resolve("jane.key")));

        assertThat(seen(TRUST, "client-certificate: jane.crt, client-key-data: " + key)
                        .path("client")
                        .asText())
                .isEqualTo("CN=jane");
    }

    @ParameterizedTest
    @CsvSource({"127.0.0.1", "localhost"})
    void tlsServerNameIsAskedForAndChecked(String host) throws IOException {
        url = "https://" + host + ":" + server.port();

        assertThat(seen(TRUST + ", tls-server-name: schedlint.schedlint.svc", "")
                        .path("serverName")
                        .asText())
                .isEqualTo("schedlint.schedlint.svc");
        assertThatThrownBy(() -> seen(TRUST + ", tls-server-name: another.invalid", ""))
                .hasMessageContaining("another.invalid");
    }

    @Test
    void anUnknownAuthorityIsTrustedOnlyOnRequest() throws IOException {
        assertThatThrownBy(() -> seen("", "")).hasMessageContaining("certificate-authority");
        assertThat(seen("insecure-skip-tls-verify: true", "").has("path")).isTrue();
    }

    @Test
    void aProxyGetsItsPasswordAndTheServerDoesNot() throws IOException {
        try (Tunnel proxy = new Tunnel(server.port())) {
            JsonNode seen = seen(TRUST + ", proxy-url: \"http://me:pw@" + proxy.address() + "\"", "token: abc");

            assertThat(seen.has("proxy-authorization")).isFalse();
            assertThat(proxy.requests())
                    .singleElement()
                    .asString()
                    .contains("CONNECT 127.0.0.1:" + server.port(), "Basic bWU6cHc=")
                    .doesNotContain("Bearer");
        }
    }

    @Test
    void aLoginProgramGetsItsArgumentsUntouchedAndIsToldOfTheCluster() throws IOException {
        login("echo 'logging in' >&2; printf %s \"$KUBERNETES_EXEC_INFO\" >info; token \"$1 $WHO\"");

        JsonNode seen = seen(
                TRUST + ", extensions: [{name: client.authentication.k8s.io/exec, extension: {audience: a}}]",
                EXEC + ", args: ['$HOME;*'], env: [{name: WHO, value: jane}], provideClusterInfo: true}");

        assertThat(seen.path("authorization").asText()).isEqualTo("Bearer $HOME;* jane");
        assertThat(TestDocuments.parse(Io.read(folder.resolve("info"))))
                .isEqualTo(TestDocuments.parse("""
                        {"kind": "ExecCredential", "apiVersion": "%s", "spec": {"interactive": false, "cluster":
                          {"server": "%s", "certificate-authority-data": "%s", "config": {"audience": "a"}}}}
                        """.formatted(V1, url, base64(Io.read(pki.authority())))));
    }

    @Test
    void aLoginProgramRunsAgainOnlyWhenItsTokenIsRefused() throws IOException {
        login("printf x >>runs; token $(cat runs)");

        try (Connection connection = open(TRUST, EXEC + "}")) {
            assertThat(authorization(connection)).isEqualTo("Bearer x");
            assertThat(authorization(connection)).isEqualTo("Bearer x");
            server.answerOnce(401, "{}");
            assertThat(authorization(connection)).isEqualTo("Bearer xx");

            server.answerOnce(401, "{}");
            server.answerOnce(401, "{}");
            assertThatThrownBy(() -> authorization(connection)).hasMessageContaining("401");
        }
    }

    @Test
    void anExpiredCertificateOfALoginProgramIsReplaced() throws IOException {
        login("cat credential");
        printCertificate("first");

        try (Connection connection = open(TRUST, EXEC + "}")) {
            assertThat(connection.get("/api").path("client").asText()).isEqualTo("CN=first");
            printCertificate("second");
            assertThat(connection.get("/api").path("client").asText()).isEqualTo("CN=second");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            token abc; exit 3 | ./login failed with exit status 3
            echo secret       | ./login did not print an ExecCredential
            token ''          | ./login printed neither a token nor a certificate
            """)
    void aLoginProgramThatFailsIsNeverTakenForAnonymity(String script, String message) {
        login(script);

        assertThatThrownBy(() -> open(TRUST, EXEC + "}"))
                .hasMessageContaining(message)
                .hasMessageNotContaining("secret");
    }

    @Test
    void aMissingLoginProgramGivesItsHint() {
        assertThatThrownBy(() -> open(TRUST, EXEC + ", installHint: Ask the platform team.}"))
                .hasMessageEndingWith("./login: No such file or directory. Ask the platform team.");
    }

    @Test
    void aVariableThatCannotBeSetIsNamed() {
        assertThatThrownBy(() -> open(TRUST, EXEC + ", env: [{name: a=b, value: c}]}"))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("./login", "a=b");
    }

    @Test
    void anExpiredOidcTokenIsRenewedAndWrittenBack() throws IOException {
        Path file = Io.write(folder.resolve("kubeconfig"), """
                current-context: c
                clusters: [{name: c, cluster: {server: "%1$s", certificate-authority: ca.crt}}]
                contexts: [{name: c, context: {cluster: c, user: u}}]
                users:
                  - name: u
                    user:
                      auth-provider:
                        name: oidc
                        config: {client-id: me, idp-issuer-url: "%1$s", id-token: stale, refresh-token: once}
                """.formatted(url));
        server.answerOnce(200, "{\"token_endpoint\": \"" + url + "/token\"}");
        server.answerOnce(200, "{\"id_token\": \"fresh\", \"refresh_token\": \"again\"}");

        try (Connection connection = open(file)) {
            assertThat(authorization(connection)).isEqualTo("Bearer fresh");
        }
        assertThat(Io.read(file)).contains("fresh", "again", "contexts").doesNotContain("once");
    }

    private void login(String script) {
        Path program = Io.write(folder.resolve("login"), """
                #!/bin/sh
                cd "$(dirname "$0")"
                token() { printf '{"apiVersion": "%s", "kind": "ExecCredential", "status": {"token": "%%s"}}' "$1"; }
                %s
                """.formatted(V1, script));
        assertThat(program.toFile().setExecutable(true)).isTrue();
    }

    private void printCertificate(String name) {
        issueClient(name, "genpkey -algorithm ed25519");
        Map<String, String> status = Map.of(
                "clientCertificateData", Io.read(folder.resolve(name + ".crt")),
                "clientKeyData", Io.read(folder.resolve(name + ".key")),
                "expirationTimestamp", "2020-01-01T00:00:00Z");
        Io.write(folder.resolve("credential"), Json.text(Json.tree(Map.of("apiVersion", V1, "status", status))));
    }

    private void issueClient(String name, String generation) {
        String script = "openssl %2$s >%1$s.key && openssl req -x509 -key %1$s.key -subj /CN=%1$s -out %1$s.crt";
        Command.of("sh", "-c", script.formatted(name, generation))
                .in(folder)
                .run()
                .succeeded();
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
    }

    private static String authorization(Connection connection) throws IOException {
        return connection.get("/api").path("authorization").asText();
    }

    private JsonNode seen(String cluster, String user) throws IOException {
        try (Connection connection = open(cluster, user)) {
            return connection.get("/api");
        }
    }

    private Path write(String cluster, String user) {
        return Io.write(folder.resolve("kubeconfig"), """
                {current-context: c, contexts: [{name: c, context: {cluster: c, user: u}}],
                 clusters: [{name: c, cluster: {server: "%s", %s}}], users: [{name: u, user: {%s}}]}
                """.formatted(url, cluster, user));
    }

    private Connection open(String cluster, String user) {
        return open(write(cluster, user));
    }

    private Connection open(Path file) {
        return Connection.open(new Kubeconfig(Access.find(file, null, environment, folder)));
    }
}
