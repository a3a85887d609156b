package io.schedlint.benchmark;

import io.schedlint.testing.Io;
import io.schedlint.testing.Pki;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.PemKeyCertOptions;
import java.util.concurrent.atomic.AtomicInteger;

/** Admits everything at once. It has schedlint's HTTP server and certificate, so that only the judging differs. */
final class EmptyWebhook implements AutoCloseable {
    private static final String UID = "\"uid\":\"";

    private final Vertx vertx = Vertx.vertx();
    private final int port = Io.freePort();
    private final AtomicInteger reviews = new AtomicInteger();

    EmptyWebhook(Pki pki) {
        HttpServerOptions options = new HttpServerOptions()
                .setSsl(true)
                .setKeyCertOptions(new PemKeyCertOptions()
                        .setCertPath(pki.certificate().toString())
                        .setKeyPath(pki.key().toString()));
        await(vertx.createHttpServer(options)
                .requestHandler(request -> request.bodyHandler(review -> request.response()
                        .putHeader("Content-Type", "application/json")
                        .end(admit(review))))
                .listen(port, "127.0.0.1"));
    }

    /** The request's uid is the first in a review. Parsing the rest would slow the control, and flatter the ratio. */
    private String admit(Buffer review) {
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
        return reviews.get();
    }

    @Override
    public void close() {
        await(vertx.close());
    }

    private static void await(Future<?> future) {
        future.toCompletionStage().toCompletableFuture().join();
    }
}
