package io.schedlint.cli;

import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Manifests.running;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.schedlint.model.Quantity;
import io.schedlint.testing.Command;
import io.schedlint.testing.Io;
import io.schedlint.testing.Pki;
import io.schedlint.testing.Result;
import io.schedlint.testing.Tools;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code rightsize} against a real Prometheus that holds a day of history, scraped every two minutes. */
class PrometheusIT {
    private static final int SCRAPE = 120;
    private static final int HOUR = 3600;
    private static final long MEBI = 1 << 20;

    @TempDir
    static Path folder;

    private static Path snapshot;
    private static Process prometheus;
    private static int port;

    /** @param from hours ago, as is {@code to} */
    private record Life(String pod, int from, int to, IntToDoubleFunction coresAtScrape, long peakMebibytes) {}

    @BeforeAll
    static void fill() {
        List<Life> lives = List.of(
                // A spike in one scrape of 50 is past the 95th percentile.
                new Life("api-1-0", 12, 0, scrape -> scrape % 50 == 25 ? 2 : 0.1, 200),
                new Life("api-5b8f7c9d6c-x7k2p", 24, 12, scrape -> 0.2, 400),
                new Life("api-worker-5b8f7c9d6c-x7k2p", 24, 12, scrape -> 1.5, 3000),
                new Life("bursty-1-0", 24, 0, scrape -> scrape % 5 == 0 ? 0.9 : 0.01, 1900),
                new Life("young-1-0", 1, 0, scrape -> 0.01, 10),
                new Life("scaled-1-0", 24, 0, scrape -> 0.01, 100));
        Path data = folder.resolve("data");
        Command.of(Tools.require("promtool", "apt install prometheus"), "tsdb", "create-blocks-from", "openmetrics")
                .with("--max-block-duration=48h", Io.write(folder.resolve("series.txt"), openMetrics(lives)), data)
                .run()
                .succeeded();
        String cluster = node("n1", "6", "", "")
                + running("shop/api", "2500m", "", "n1")
                + running("shop/bursty", "1", "", "n1")
                + running("shop/young", "1", "", "n1")
                + running("shop/scaled", "1", "", "n1")
                + running("other/search", "2", "", "")
                + "---\n{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: scaled, namespace: shop}, spec:"
                + " {scaleTargetRef: {kind: Deployment, name: scaled}, maxReplicas: 2, metrics: [{resource: {name: cpu}}]}}\n";
        snapshot =
                Io.write(folder.resolve("cluster.yaml"), cluster.replace("requests: {", "requests: {memory: 1500Mi, "));
        port = Io.freePort();
        prometheus = start(data, port);
    }

    @AfterAll
    static void stop() {
        if (prometheus != null) {
            Command.kill(prometheus);
        }
    }

    @Test
    void goesByThePercentileAndThePeakOfAllPodsPastOnesIncluded() {
        JsonNode found = rightsize(port, "-o", "json").succeeded().json();

        assertThat(found.path("workloads").findValuesAsText("description"))
                .containsExactly(
                        "lower api's cpu from 2500m to 230m and memory from 1500Mi to 460Mi",
                        "lower scaled's memory from 1500Mi to 115Mi");
        assertThat(found.path("leftAlone").findValuesAsText("reason"))
                .containsExactly(
                        "HorizontalPodAutoscaler scaled scales on its cpu", "it has less than 3 hours of history");
        assertThat(found.at("/unblocks/0/name").asText()).isEqualTo("search");
        assertThat(Quantity.parse(found.at("/pools/0/used/cpu").asText()).millis())
                .isBetween(300L, 400L);
    }

    @Test
    void aShorterSpanLeavesThePastPodOut() {
        assertThat(rightsize(port, "--since", "6h").succeeded().out())
                .contains(
                        "the last 6h", "requests cpu 2500m, uses 100m; suggested 120m", "uses 200Mi; suggested 230Mi");
    }

    @Test
    void aSpanLongerThanTheDataChangesNoSuggestionAndIsNotClaimed() {
        JsonNode day =
                rightsize(port, "--since", "1d", "-o", "json").succeeded().json();
        JsonNode year =
                rightsize(port, "--since", "365d", "-o", "json").succeeded().json();

        assertThat(year.findValuesAsText("description")).isEqualTo(day.findValuesAsText("description"));
        assertThat(year.path("leftAlone").findValuesAsText("name")).contains("young");
        assertThat(year.at("/usage/since").asText()).matches("23h5\\dm|1d");
        assertThat(year.at("/usage/requestedSince").asText()).isEqualTo("365d");
        assertThat(rightsize(port, "--since", "30d").out())
                .contains("of history, which is all that Prometheus has within --since 30d")
                .doesNotContain("the last 30d");
    }

    @Test
    void saysSoWhenItHasNoSuchSeries() {
        assertThat(rightsize(port, "--prometheus-label", "cluster=prod").status())
                .isZero();
        // Were it not quoted, this would select the cluster's series too.
        assertFails(
                rightsize(port, "--prometheus-label", "cluster=prod\",job=\""),
                "has no container_cpu_usage_seconds_total");
    }

    @Test
    void givesUpOnOneThatHangs() {
        signal("STOP");
        try {
            assertFails(rightsize(port, "--prometheus-timeout", "1s"), "gave no answer within 1 s");
        } finally {
            signal("CONT");
        }
    }

    @Test
    void tellsAWrongAddress() {
        assertFails(rightsize(Io.freePort()), "cannot reach Prometheus");
        assertFails(run("http://127.0.0.1:" + port + "/wrong"), "HTTP 404: give the address that comes before /api/v1");
    }

    @Test
    void passesOnARefusalOverTlsThatItTrustsOnlyWhenTold() {
        Pki pki = Pki.generate(folder.resolve("pki"));
        String tls = "tls_server_config: {cert_file: %s, key_file: %s}\n".formatted(pki.certificate(), pki.key());
        Path web = Io.write(folder.resolve("web.yaml"), tls);
        Path data = folder.resolve("strict");
        Command.of(
                        "promtool",
                        "tsdb",
                        "create-blocks-from",
                        "openmetrics",
                        "--max-block-duration=48h",
                        folder.resolve("series.txt"),
                        data)
                .run()
                .succeeded();
        int securePort = Io.freePort();
        String url = "https://127.0.0.1:" + securePort;
        Process strict = start(data, securePort, "--web.config.file=" + web, "--query.max-samples=10");
        try {
            assertFails(run(url), "--prometheus-ca-file");
            assertFails(
                    run(url, "--prometheus-ca-file", pki.authority()),
                    "HTTP 422: query processing would load too many samples");
            // Prometheus reads this file for each request. No password has that hash.
            Io.write(web, tls + "basic_auth_users: {nobody: $2b$04$" + "a".repeat(53) + "}\n");
            assertFails(run(url, "--prometheus-ca-file", pki.authority()), "HTTP 401: see --prometheus-token-file");
        } finally {
            Command.kill(strict);
        }
    }

    @Test
    void sendsTheTokenAndAsksByNamespaceThroughAGateway() throws IOException {
        List<String> seen = new CopyOnWriteArrayList<>();
        HttpServer gateway = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        gateway.createContext("/", exchange -> {
            String path = exchange.getRequestURI().toString();
            seen.add(exchange.getRequestHeaders().getFirst("Authorization") + " "
                    + exchange.getRequestHeaders().getFirst("X-Scope-OrgID") + " "
                    + exchange.getRequestURI().getQuery());
            try (InputStream answer = URI.create("http://127.0.0.1:" + port + path.replaceFirst("^/\\w+", ""))
                    .toURL()
                    .openStream()) {
                String body = new String(answer.readAllBytes(), StandardCharsets.UTF_8);
                body = path.startsWith("/cut") ? body.substring(0, body.length() / 2) : body;
                body = path.startsWith("/partial")
                        ? body.replaceFirst("}\\s*$", ",\"warnings\":[\"a store is down\"]}")
                        : body;
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(body.getBytes(StandardCharsets.UTF_8));
            }
            exchange.close();
        });
        gateway.start();
        String url = "http://127.0.0.1:" + gateway.getAddress().getPort();
        try {
            run(
                            url + "/prometheus/",
                            "--prometheus-tenant",
                            "team",
                            "--prometheus-token-file",
                            Io.write(folder.resolve("token"), "t0ken\n"))
                    .succeeded();

            assertThat(seen)
                    .hasSize(4)
                    .allSatisfy(call -> assertThat(call)
                            .startsWith("Bearer t0ken team ")
                            .contains("namespace=\"shop\"")
                            .doesNotContain("pod="));
            assertFails(run(url + "/cut"), "is cut off");
            assertFails(run(url + "/partial"), "part of its data: a store is down");
        } finally {
            gateway.stop(0);
        }
    }

    private static String openMetrics(List<Life> lives) {
        long now = Instant.now().getEpochSecond();
        StringBuilder cpu = new StringBuilder();
        StringBuilder memory = new StringBuilder();
        for (Life life : lives) {
            // The pod's own cgroup has a series too, with no container.
            for (String container : List.of("main", "")) {
                String labels = "{cluster=\"prod\",namespace=\"shop\",pod=\"%s\",container=\"%s\"} "
                        .formatted(life.pod(), container);
                double seconds = 0;
                for (int scrape = 0; scrape <= (life.from() - life.to()) * HOUR / SCRAPE; scrape++) {
                    String time = " " + (now - (long) life.from() * HOUR + (long) scrape * SCRAPE) + "\n";
                    seconds += SCRAPE * life.coresAtScrape().applyAsDouble(scrape);
                    cpu.append("container_cpu_usage_seconds_total" + labels + seconds + time);
                    memory.append("container_memory_working_set_bytes" + labels
                            + life.peakMebibytes() * MEBI / (scrape % 97 == 7 ? 1 : 2) + time);
                }
            }
        }
        return cpu.toString() + memory + "# EOF\n";
    }

    private static Process start(Path data, int listening, Object... flags) {
        Path log = folder.resolve(listening + ".log");
        Process process = Command.of(Tools.require("prometheus", "apt install prometheus"))
                .with("--config.file=" + Io.write(folder.resolve("prometheus.yaml"), "{}"))
                .with("--storage.tsdb.path=" + data, "--web.listen-address=127.0.0.1:" + listening)
                .with(flags)
                .start(log);
        Io.await("Prometheus").until(() -> Io.read(log).contains("Server is ready") || !process.isAlive());
        assertThat(process.isAlive()).as(Io.read(log)).isTrue();
        return process;
    }

    private static void signal(String signal) {
        Command.of("sh", "-c", "kill -" + signal + " " + prometheus.pid()).run().succeeded();
    }

    private static Result rightsize(int at, Object... flags) {
        return run("http://127.0.0.1:" + at, flags);
    }

    private static Result run(String url, Object... flags) {
        return InProcess.run(
                "rightsize --color never --prometheus " + url,
                Stream.concat(Stream.of("--snapshot", snapshot), Stream.of(flags))
                        .toArray());
    }

    private static void assertFails(Result result, String text) {
        assertThat(result.err()).contains(text).hasLineCount(1);
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
    }
}
