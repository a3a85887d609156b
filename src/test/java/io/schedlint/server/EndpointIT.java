package io.schedlint.server;

import static io.schedlint.server.Reviews.TYPO;
import static io.schedlint.server.Reviews.cpu;
import static io.schedlint.server.Reviews.create;
import static io.schedlint.server.Reviews.deployment;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.restassured.RestAssured;
import io.restassured.response.ValidatableResponse;
import io.schedlint.testing.Command;
import io.schedlint.testing.Crowd;
import io.schedlint.testing.Io;
import io.schedlint.testing.Pki;
import io.schedlint.testing.Result;
import io.schedlint.testing.Schedlint;
import io.schedlint.testing.TestDocuments;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The packaged program over a snapshot, in the heap that the launcher gives it. It needs no Kubernetes. */
class EndpointIT {
    private static final String ENFORCED = "in-enforce";
    private static final int PORT = Io.freePort();
    private static final int MANAGEMENT_PORT = Io.freePort();

    @TempDir
    static Path folder;

    private static Pki pki;
    private static Process server;

    @BeforeAll
    static void start() {
        pki = Pki.generate(folder.resolve("pki"));
        server = serve(PORT, MANAGEMENT_PORT, Reviews.CLUSTER)
                .with("--log-format", "json")
                .with("--config", Io.write(folder.resolve("config.yaml"), "reviewBudgetMillis: 4000"))
                .start(folder.resolve("serve.log"));
        Io.await("serve to be ready")
                .ignoreExceptions()
                .failFast(() -> !server.isAlive())
                .until(() -> management("/q/health/ready").extract().statusCode() == 200);
    }

    private static Command serve(int port, int managementPort) {
        // A file without any pod gets a warning.
        String finished =
                "---\n{apiVersion: v1, kind: Pod, metadata: {name: done, namespace: in-warn}, status: {phase: Succeeded}}";
        return serve(port, managementPort, Reviews.CLUSTER + finished);
    }

    private static Command serve(int port, int managementPort, String snapshot) {
        return Schedlint.command("serve", "--snapshot", Io.write(folder.resolve("cluster.yaml"), snapshot))
                .with("--host", "127.0.0.1", "--port", port, "--management-port", managementPort)
                .with("--tls-cert", pki.certificate(), "--tls-key", pki.key());
    }

    @AfterAll
    static void stop() {
        Command.kill(server);
    }

    private static ValidatableResponse management(String path) {
        return RestAssured.get("http://127.0.0.1:" + MANAGEMENT_PORT + path).then();
    }

    private static ValidatableResponse post(String body) {
        return post("/validate", body);
    }

    private static ValidatableResponse post(String path, String body) {
        return RestAssured.given()
                .relaxedHTTPSValidation()
                .contentType("application/json")
                .body(body)
                .post("https://127.0.0.1:" + PORT + path + "?timeout=10s")
                .then();
    }

    private static CompletableFuture<HttpResponse<String>> send(HttpRequest.BodyPublisher body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create("https://127.0.0.1:" + PORT + "/validate"))
                .POST(body)
                .build();
        return pki.client().sendAsync(request, HttpResponse.BodyHandlers.ofString());
    }

    @Test
    void aGoodWorkloadGetsABareAdmission() {
        post(create(deployment(ENFORCED, 2)).json())
                .statusCode(200)
                .contentType("application/json")
                .body("apiVersion", equalTo("admission.k8s.io/v1"))
                .body("kind", equalTo("AdmissionReview"))
                .body("response.uid", equalTo("the-uid"))
                .body("response.allowed", equalTo(true))
                .body("response.warnings", nullValue())
                .body("response.auditAnnotations.verdict", equalTo("schedulable"));
    }

    /** These are what the API server calls while an upgrade turns the token on, and old replicas still serve. */
    @ParameterizedTest
    @ValueSource(strings = {"/", "/validate/0123456789abcdef0123456789abcdef"})
    void aServerThatRequiresNoTokenAnswersWithOneAndWithNoPath(String path) {
        post(path, create(deployment(ENFORCED, 2)).json()).body("response.allowed", equalTo(true));
    }

    @Test
    void aTokenCannotBeRequiredWithoutAClusterToKeepItIn() {
        Result result = serve(0, 0)
                .with("--require-path-token", "--webhook-configuration=schedlint")
                .run();

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("--require-path-token needs a running cluster");
    }

    @Test
    void aWarningAboutTheSnapshotIsInTheJsonLog() {
        Io.await("the log line")
                .untilAsserted(
                        () -> assertThat(Io.read(folder.resolve("serve.log")).lines())
                                .map(TestDocuments::parse)
                                .filteredOn(line -> line.path("level").asText().equals("WARN"))
                                .map(line -> line.path("message").asText())
                                .anyMatch(message -> message.contains("it has no pods")));
    }

    @Test
    void aDenialIsAnsweredCountedAndLogged() {
        post(create(Reviews.workload("StatefulSet", ENFORCED, 2, TYPO)).json())
                .body("response.allowed", equalTo(false))
                .body("response.status.code", equalTo(403))
                .body("response.status.message", containsString("did you mean general"));
        management("/q/metrics")
                .body(
                        containsString(
                                "schedlint_reviews_total{decision=\"denied\",kind=\"StatefulSet\",mode=\"enforce\",verdict=\"never\"} 1.0"))
                .body(containsString("schedlint_findings_total{code=\"selector-value\",severity=\"error\"}"))
                .body(containsString("schedlint_review_duration_seconds_bucket{le=\"0.001\"}"))
                .body(containsString("schedlint_view_objects{kind=\"Node\"} 3.0"))
                .body(containsString("schedlint_view_age_seconds 0.0"));
        Io.await("the log line")
                .untilAsserted(
                        () -> assertThat(Io.read(folder.resolve("serve.log")).lines())
                                .map(line -> TestDocuments.parse(line)
                                        .path("message")
                                        .asText())
                                .contains(
                                        "CREATE StatefulSet in-enforce/web user=alice mode=enforce verdict=never decision=denied pods=0/2 findings=selector-value"));
    }

    static Stream<Arguments> oddWorkloads() {
        String keys = IntStream.range(0, 5000).mapToObj(i -> "key-" + i + ": v").collect(Collectors.joining(", "));
        return Stream.of(
                arguments("two billion replicas", deployment("in-warn", 2_000_000_000), "never"),
                arguments("a vast exponent", cpu("1e999999999", deployment("in-warn", 1)), "never"),
                arguments("a sum past 64 bits", cpu("9000000000000000", deployment("in-warn", 2_000_000_000)), "never"),
                arguments("5,000 selector keys", deployment("in-warn", 1, "nodeSelector: {" + keys + "}"), "never"),
                arguments(
                        "control characters",
                        deployment("in-warn", 1, "nodeSelector: {pool: \"a\\n\\e[2J\"}"),
                        "never"),
                arguments("no spec", deployment("in-warn", 1).replaceAll("(?m)^spec:.*", ""), "unknown"),
                arguments(
                        "a mistyped field",
                        deployment("in-warn", 1).replace("replicas: 1", "replicas: [many]"),
                        "unknown"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("oddWorkloads")
    void oddInputGetsASoundAnswerThatTheApiServerPassesOn(String oddity, String manifest, String verdict) {
        List<String> warnings = post(create(manifest).json())
                .statusCode(200)
                .body("response.allowed", equalTo(true))
                .body("response.auditAnnotations.verdict", equalTo(verdict))
                .extract()
                .path("response.warnings");
        assertThat(warnings)
                .isNotEmpty()
                .allSatisfy(line -> assertThat(line).hasSizeLessThan(256).doesNotContainPattern("\\p{Cc}"));
        assertThat(String.join("", warnings)).hasSizeLessThan(4096);
    }

    @Test
    void whatIsNoReviewGetsAReason() {
        post("{\"kind\":\"Pod\"}").statusCode(400).body("message", containsString("kind must be AdmissionReview"));
        post("").statusCode(400).body("message", containsString("JSON object"));
        post("{\"request\":" + "[".repeat(100_000)).statusCode(400).body("message", containsString("levels deep"));
    }

    private static String padded(int bytes) {
        return create(deployment(ENFORCED, 1, TYPO))
                .edit("/object/metadata/annotations", annotations -> annotations.put("padding", "x".repeat(bytes)))
                .json();
    }

    @Test
    void sevenMebibytesAreJudged() {
        post(padded(7 << 20)).statusCode(200).body("response.allowed", equalTo(false));
    }

    @Test
    void aLargerBodyIsRefusedWhetherOrNotItStatesItsLength() {
        String body = padded(9 << 20);
        post(body).statusCode(413).body("message", equalTo("the body is larger than 8 MiB"));
        HttpResponse<String> chunked = send(HttpRequest.BodyPublishers.fromPublisher(
                        HttpRequest.BodyPublishers.ofString(body)))
                .join();
        assertThat(chunked.statusCode()).isEqualTo(413);
    }

    /** Together they are larger than the memory that is set aside for large bodies. */
    @Test
    void uploadsThatAreBrokenOffGiveTheirMemoryBack() throws IOException {
        for (int upload = 0; upload < 5; upload++) {
            try (Socket socket = pki.client().sslContext().getSocketFactory().createSocket("127.0.0.1", PORT)) {
                String head = "POST /validate HTTP/1.1\r\nHost: localhost\r\nContent-Length: " + (8 << 20) + "\r\n\r\n";
                socket.getOutputStream().write(head.getBytes(StandardCharsets.US_ASCII));
                socket.getOutputStream().write(new byte[7 << 20]);
            }
        }
        Io.await("a large body to be judged")
                .untilAsserted(() -> post(padded(7 << 20)).body("response.allowed", equalTo(false)));
    }

    @Test
    void aRequestThatFailsLeavesItsPathOutOfTheResponseTheLogAndTheMetrics() throws IOException {
        String token = "fedcba9876543210fedcba9876543210";
        for (String start : List.of("POST /validate/%s?timeout=%%zz", "GET /validate/%s", "POST /other/%s")) {
            try (Socket socket = pki.client().sslContext().getSocketFactory().createSocket("127.0.0.1", PORT)) {
                String request = start.formatted(token) + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
                socket.setSoTimeout(30_000);
                socket.getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));
                assertThat(new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                        .containsPattern("^HTTP/1.1 [45]")
                        .doesNotContain(token);
            }
        }
        assertThat(Io.read(folder.resolve("serve.log"))).doesNotContain(token);
        assertThat(management("/q/metrics").extract().asString()).doesNotContain(token);
    }

    /** Empty objects take some thirty times their size once they are parsed. */
    private static HttpRequest.BodyPublisher swelling(int objects) {
        return HttpRequest.BodyPublishers.ofString(create(deployment(ENFORCED, 1))
                .json()
                .replace("\"containers\":", "\"padding\":[" + "{},".repeat(objects) + "{}],\"containers\":"));
    }

    @Test
    void aFloodOfSwellingBodiesIsAdmittedAndDoesNoLastingHarm() {
        List<CompletableFuture<HttpResponse<String>>> calls = IntStream.range(0, 12)
                .mapToObj(i -> send(swelling(i % 4 == 0 ? 1_500_000 : 490_000)))
                .toList();
        assertThat(calls).allSatisfy(call -> assertThat(call.join().body()).contains("\"allowed\":true"));
        post(padded(1 << 20)).body("response.allowed", equalTo(false));
    }

    @Test
    void aClusterThatDoesNotFitEndsItWithTheSettingsName() {
        Path large = Io.write(
                folder.resolve("large.json"),
                Crowd.list(Crowd.each(20_000, number -> Crowd.deployment(number, 100, ""))));

        Result result = Schedlint.command(
                        "serve", "--snapshot", large, "--host", "127.0.0.1", "--port", 0, "--management-port", 0)
                .environment("SCHEDLINT_JAVA_OPTS", "-Xms64m -Xmx64m")
                .run();

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err())
                .contains("does not fit", "SCHEDLINT_JAVA_OPTS", "javaOptions")
                .hasLineCount(1);
    }

    @Test
    void aPortInUseIsNamedWithoutAStackTrace() {
        Result second = serve(PORT, Io.freePort()).run();
        assertThat(second.status()).isEqualTo(2);
        assertThat(second.err())
                .startsWith("schedlint: cannot listen on 127.0.0.1:" + PORT)
                .hasLineCount(1);
    }
}
