package io.schedlint.benchmark;

import io.schedlint.testing.Command;
import io.schedlint.testing.Io;
import io.schedlint.testing.Pki;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.PemKeyCertOptions;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;

/** Admits everything at once. It has schedlint's HTTP server and certificate, and like it a process of its own. */
public final class EmptyWebhook implements AutoCloseable {
    private static final String UID = "\"uid\":\"";

    private final int port = Io.freePort();
    private final Pki pki;
    private final Process process;

    EmptyWebhook(Pki pki, Path folder) {
        this.pki = pki;
        process = Command.of(
                        Path.of(System.getProperty("java.home"), "bin/java"),
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        EmptyWebhook.class.getName(),
                        port,
                        pki.certificate(),
                        pki.key())
                .start(folder.resolve("empty-webhook.log"));
        Io.await("the empty webhook").ignoreExceptions().until(() -> reviews() == 0);
    }

    /** Takes the port, the certificate and its key. */
    public static void main(String[] arguments) {
        AtomicInteger reviews = new AtomicInteger();
        HttpServerOptions options = new HttpServerOptions()
                .setSsl(true)
                .setKeyCertOptions(
                        new PemKeyCertOptions().setCertPath(arguments[1]).setKeyPath(arguments[2]));
        Vertx.vertx()
                .createHttpServer(options)
                .requestHandler(request -> request.bodyHandler(body -> request.response()
                        .putHeader("Content-Type", "application/json")
                        .end(body.length() == 0 ? reviews.toString() : admit(body, reviews))))
                .listen(Integer.parseInt(arguments[0]), "127.0.0.1");
    }

    /** The request's uid is the first in a review. Parsing the rest would slow the control, and flatter the ratio. */
    private static String admit(Buffer review, AtomicInteger reviews) {
        reviews.incrementAndGet();
        String text = review.toString();
        int start = text.indexOf(UID) + UID.length();
        return "{\"apiVersion\":\"admission.k8s.io/v1\",\"kind\":\"AdmissionReview\",\"response\":{" + UID
                + text.substring(start, text.indexOf('"', start)) + "\",\"allowed\":true}}";
    }

    int port() {
        return port;
    }

    int reviews() {
        HttpRequest request =
                HttpRequest.newBuilder(URI.create("https://127.0.0.1:" + port)).build();
        return Integer.parseInt(Io.unchecked(() -> pki.client().send(request, HttpResponse.BodyHandlers.ofString()))
                .body());
    }

    @Override
    public void close() {
        Command.kill(process);
    }
}
