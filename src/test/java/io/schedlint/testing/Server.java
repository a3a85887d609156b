package io.schedlint.testing;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** {@code schedlint serve} on loopback, with no more rights than the chart gives it. */
public final class Server implements AutoCloseable {
    private final int port = Io.freePort();
    private final int managementPort = Io.freePort();
    private final Pki pki;
    private final HttpClient http;
    private final Path log;
    private final Path temporary;
    private final Process process;
    private final Registration registration;

    private Server(Path folder, Path kubeconfig, ControlPlane plane, String jvmFlags, Object... flags) {
        // One certificate for all of a plane's servers, as for the replicas of a Deployment.
        pki = Pki.once(folder.resolve("webhook"));
        http = pki.client();
        log = folder.resolve("serve-" + port + ".log");
        registration = new Registration(plane, url());
        temporary = Io.unchecked(() -> Files.createDirectory(folder.resolve("tmp-" + port)));
        Command command = Schedlint.command("serve", "--kubeconfig", kubeconfig)
                .with("--host", "127.0.0.1", "--port", port, "--management-port", managementPort)
                .with(flags)
                .environment("POD_NAMESPACE", OwnChart.NAME)
                .environment("POD_NAME", "schedlint-" + UUID.randomUUID())
                .environment("REPORT_OWNER", OwnChart.NAME)
                .environment("SCHEDLINT_JAVA_OPTS", jvmFlags + " -Djava.io.tmpdir=" + temporary);
        if (Arrays.stream(flags).noneMatch(flag -> flag.toString().startsWith("--tls-"))) {
            command.with("--tls-cert", pki.certificate(), "--tls-key", pki.key());
        }
        process = command.start(log);
    }

    /** Returns once it is ready. Any {@code --tls-} flag replaces the certificate that it would get. */
    public static Server start(ControlPlane plane, Object... flags) {
        return launch(plane, flags).awaitReady();
    }

    /** As {@link #start}, with so much time for a review that a busy machine cannot turn a verdict into unknown. */
    public static Server startPatient(ControlPlane plane, Object... flags) {
        Path config = Io.write(plane.folder().resolve("patient.yaml"), "reviewBudgetMillis: 4000");
        return start(
                plane,
                Stream.concat(Stream.of("--config", config), Stream.of(flags)).toArray());
    }

    /** As {@link #start}, with its calls to the API server going through the proxy. */
    public static Server through(LaggingProxy proxy, ControlPlane plane, Object... flags) {
        return launchVia(proxy::reroute, plane, flags).awaitReady();
    }

    public static Server launch(ControlPlane plane, Object... flags) {
        return launchVia(UnaryOperator.identity(), plane, flags);
    }

    /** @param route turns the kubeconfig into the one that the server is given */
    public static Server launchVia(UnaryOperator<Path> route, ControlPlane plane, Object... flags) {
        OwnChart.installRights(plane);
        Path kubeconfig = route.apply(plane.kubeconfigOf(OwnChart.NAME, OwnChart.NAME));
        // Tests are short, and share few cores with a control plane.
        return new Server(plane.folder(), kubeconfig, plane, "-XX:TieredStopAtLevel=1", flags);
    }

    /** With the JVM flags of production, for measuring. It cannot {@link #register}. */
    public static Server atFullSpeed(Path folder, Path kubeconfig) {
        return new Server(folder, kubeconfig, null, System.getenv().getOrDefault("SCHEDLINT_JAVA_OPTS", ""))
                .awaitReady();
    }

    public Server awaitReady() {
        try {
            Io.await("serve to be ready")
                    .atMost(Duration.ofMinutes(10))
                    .ignoreExceptions()
                    .failFast("serve ended", () -> !process.isAlive())
                    .until(() -> management("/q/health/ready").statusCode() == 200);
            return this;
        } catch (RuntimeException e) {
            kill();
            throw new AssertionError("serve did not become ready:\n" + log(), e);
        }
    }

    /** Applies the chart's webhook rules, failing closed so that a broken answer cannot pass for an admission. */
    public Server register(String... chartValues) {
        registration.apply("Fail", Io.read(pki.authority()), chartValues);
        return this;
    }

    /** Applies the chart's webhook rules with the failure policy that it ships. */
    public Server registerFailingOpen(String... chartValues) {
        registration.apply(null, Io.read(pki.authority()), chartValues);
        return this;
    }

    public HttpResponse<String> post(String body) {
        return postTo("/validate", body);
    }

    public HttpResponse<String> postTo(String path, String body) {
        return post(path, HttpRequest.BodyPublishers.ofString(body));
    }

    public HttpResponse<String> post(byte[] body) {
        return post("/validate", HttpRequest.BodyPublishers.ofByteArray(body));
    }

    private HttpResponse<String> post(String path, HttpRequest.BodyPublisher body) {
        return send(HttpRequest.newBuilder(URI.create(url() + path + "?timeout=10s"))
                .header("Content-Type", "application/json")
                .POST(body));
    }

    public HttpResponse<String> management(String path) {
        return send(HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + managementPort + path)));
    }

    private HttpResponse<String> send(HttpRequest.Builder request) {
        return Io.unchecked(
                () -> http.send(request.timeout(Duration.ofSeconds(30)).build(), HttpResponse.BodyHandlers.ofString()));
    }

    /** The sum of a metric's series that carry each of the labels, written as {@code verdict="never"}. */
    public double metric(String name, String... labels) {
        return management("/q/metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith(name + "{") || line.startsWith(name + " "))
                .filter(line -> Arrays.stream(labels).allMatch(line::contains))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
    }

    public String url() {
        return "https://127.0.0.1:" + port;
    }

    public int port() {
        return port;
    }

    public int managementPort() {
        return managementPort;
    }

    public Pki pki() {
        return pki;
    }

    /** Its {@code java.io.tmpdir}. */
    public Path temporaryFolder() {
        return temporary;
    }

    public Process process() {
        return process;
    }

    public String log() {
        return Io.read(log);
    }

    /** SIGKILL; the registration stays. */
    public void kill() {
        Command.kill(process);
    }

    /** SIGTERM; returns the exit status. */
    public int terminate() {
        process.destroy();
        Io.await("serve to end").until(() -> !process.isAlive());
        return process.exitValue();
    }

    @Override
    public void close() {
        try {
            registration.remove();
        } finally {
            kill();
        }
    }
}
