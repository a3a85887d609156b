package io.schedlint.benchmark;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.schedlint.testing.Io;
import io.schedlint.testing.Queues;
import io.schedlint.testing.Scenario;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Lists and watches over a synthetic cluster. Filling a real etcd with as much takes longer than the whole benchmark. */
final class StandInApi implements AutoCloseable {
    private static final SyntheticCluster.Objects NONE = new SyntheticCluster.Objects("", 0, number -> "");

    private static final Map<String, String> DISCOVERY = Map.of(
            "/apis",
            Scenario.map("groups: [{versions: [{groupVersion: " + Queues.API + "}]}]")
                    .toString(),
            "/apis/" + Queues.API,
            Scenario.map(
                            "resources: [{name: clusterqueues}, {name: localqueues}, {name: resourceflavors}, {name: workloads}]")
                    .toString());

    private final List<SyntheticCluster.Objects> lists;
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final BlockingQueue<String> podEvents = new LinkedBlockingQueue<>();

    StandInApi(SyntheticCluster cluster) throws IOException {
        lists = new ArrayList<>(cluster.all());
        QueueBenchmark.objects().stream()
                .collect(Collectors.groupingBy(
                        object -> object.get("kind").asText().toLowerCase(Locale.ROOT) + "s"))
                .forEach((plural, objects) -> lists.add(new SyntheticCluster.Objects(
                        plural, objects.size(), number -> objects.get(number).toString())));
        System.setProperty("sun.net.httpserver.nodelay", "true");
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", this::answer);
        server.setExecutor(threads);
        server.start();
    }

    Path writeKubeconfig(Path file) {
        return Io.write(file, """
                apiVersion: v1
                kind: Config
                current-context: it
                users: [{name: it, user: {}}]
                clusters: [{name: it, cluster: {server: "http://127.0.0.1:%d"}}]
                contexts: [{name: it, context: {cluster: it, user: it}}]
                """.formatted(server.getAddress().getPort()));
    }

    void podChanged(String type, String pod) {
        podEvents.add("{\"type\":\"" + type + "\",\"object\":" + pod + "}\n");
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        String query = String.valueOf(exchange.getRequestURI().getQuery());
        byte[] sent = exchange.getRequestBody().readAllBytes();
        boolean watch = query.contains("watch=true");
        boolean list = query.contains("limit=");
        exchange.getResponseHeaders().add("Content-Type", "application/json");
        // Writes are echoed and forgotten; the only custom resources are Kueue's.
        exchange.sendResponseHeaders(watch || list || sent.length > 0 || DISCOVERY.containsKey(path) ? 200 : 404, 0);
        try (Writer out = new BufferedWriter(
                new OutputStreamWriter(exchange.getResponseBody(), StandardCharsets.UTF_8), 1 << 16)) {
            if (watch) {
                watch(
                        path.endsWith("/pods") ? podEvents : new LinkedBlockingQueue<>(),
                        parameter(query, "timeoutSeconds"),
                        out);
            } else if (list) {
                page(path, parameter(query, "continue"), parameter(query, "limit"), out);
            } else {
                out.write(
                        sent.length > 0
                                ? new String(sent, StandardCharsets.UTF_8)
                                : DISCOVERY.getOrDefault(path, "{}"));
            }
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    private void page(String path, int first, int limit, Writer out) throws IOException {
        SyntheticCluster.Objects objects = lists.stream()
                .filter(each -> path.endsWith("/" + each.plural()))
                .findFirst()
                .orElse(NONE);
        int end = Math.min(objects.count(), first + limit);
        out.write("{\"metadata\":{\"resourceVersion\":\"1\",\"continue\":\"" + (end < objects.count() ? end : "")
                + "\"},\"items\":[");
        for (int i = first; i < end; i++) {
            out.write(i == first ? "" : ",");
            out.write(objects.object().apply(i));
        }
        out.write("]}");
    }

    private static void watch(BlockingQueue<String> events, int seconds, Writer out)
            throws IOException, InterruptedException {
        out.flush();
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
        while (System.nanoTime() < end) {
            String event = events.poll(end - System.nanoTime(), TimeUnit.NANOSECONDS);
            if (event != null) {
                out.write(event);
                out.flush();
            }
        }
    }

    private static int parameter(String query, String name) {
        Matcher matcher = Pattern.compile(name + "=(\\d+)").matcher(query);
        return matcher.find() ? Integer.parseInt(matcher.group(1)) : 0;
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
