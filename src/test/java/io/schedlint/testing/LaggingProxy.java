package io.schedlint.testing;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** A way to the real API server on which watches arrive late, so that a race against them is lost every time. */
public final class LaggingProxy implements AutoCloseable {
    private final ControlPlane plane;
    private final HttpClient client;
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private volatile Duration lag = Duration.ZERO;

    public LaggingProxy(ControlPlane plane) {
        this.plane = plane;
        client = HttpClient.newBuilder()
                .sslContext(Pki.trusting(Io.read(plane.authority())))
                .version(HttpClient.Version.HTTP_1_1)
                .build();
        server = Io.unchecked(() -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 128));
        server.setExecutor(threads);
        server.createContext("/", this::forward);
        server.start();
    }

    public void lag(Duration time) {
        lag = time;
    }

    /** The same account, through this proxy. */
    public Path reroute(Path kubeconfig) {
        int port = server.getAddress().getPort();
        return Io.write(
                plane.folder().resolve("proxy-" + port + ".kubeconfig"),
                Io.read(kubeconfig).replace(plane.url(), "http://127.0.0.1:" + port));
    }

    private void forward(HttpExchange exchange) throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(plane.url() + exchange.getRequestURI()))
                .method(
                        exchange.getRequestMethod(),
                        HttpRequest.BodyPublishers.ofByteArray(
                                exchange.getRequestBody().readAllBytes()));
        for (String header : List.of("Authorization", "Accept", "Content-Type")) {
            exchange.getRequestHeaders()
                    .getOrDefault(header, List.of())
                    .forEach(value -> request.header(header, value));
        }
        HttpResponse<InputStream> response =
                Io.unchecked(() -> client.send(request.build(), HttpResponse.BodyHandlers.ofInputStream()));
        exchange.sendResponseHeaders(response.statusCode(), 0);
        try (exchange;
                InputStream body = response.body()) {
            if (exchange.getRequestURI().toString().contains("watch=true")) {
                copyLate(body, exchange.getResponseBody());
            } else {
                body.transferTo(exchange.getResponseBody());
            }
        }
    }

    /** Each piece is late by the lag, however many are before it. */
    private void copyLate(InputStream from, OutputStream to) throws IOException {
        ExecutorService writer = Executors.newSingleThreadExecutor();
        try {
            byte[] buffer = new byte[1 << 16];
            for (int length = from.read(buffer); length >= 0; length = from.read(buffer)) {
                byte[] piece = Arrays.copyOf(buffer, length);
                long due = System.nanoTime() + lag.toNanos();
                var unused = writer.submit(() -> {
                    TimeUnit.NANOSECONDS.sleep(due - System.nanoTime());
                    to.write(piece);
                    to.flush();
                    return piece;
                });
            }
        } finally {
            writer.shutdown();
            Io.unchecked(() -> writer.awaitTermination(1, TimeUnit.MINUTES));
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
