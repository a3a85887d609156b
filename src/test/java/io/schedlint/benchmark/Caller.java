package io.schedlint.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.testing.TestDocuments;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.UUID;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;

/** One kept-alive HTTPS connection. A full HTTP client costs as much as a review, which would flatter every ratio. */
final class Caller implements AutoCloseable {
    /** The chart's timeoutSeconds. */
    private static final int TIMEOUT_SECONDS = 5;

    private final SSLSocket socket;
    private final InputStream replies;

    Caller(SSLContext tls, int port) throws IOException {
        socket = (SSLSocket) tls.getSocketFactory().createSocket("127.0.0.1", port);
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(1000 * TIMEOUT_SECONDS);
        socket.startHandshake();
        replies = new BufferedInputStream(socket.getInputStream());
    }

    /** The whole HTTP request that the API server sends when a person creates the object. */
    static byte[] request(String manifest) {
        return request(manifest, false);
    }

    static byte[] request(String manifest, boolean dryRun) {
        JsonNode object = TestDocuments.parse(manifest);
        String kind = object.path("kind").asText();
        String group = WatchedKinds.groupOf(object.path("apiVersion").asText());
        String body = """
                {"kind":"AdmissionReview","apiVersion":"admission.k8s.io/v1","request":{"uid":"%s",
                "kind":{"group":"%s","version":"v1","kind":"%s"},"resource":{"group":"%2$s","version":"v1","resource":"%ss"},
                "name":%s,"namespace":%s,"operation":"CREATE","userInfo":{"username":"admin"},"object":%s,"dryRun":%b}}
                """.formatted(
                        UUID.randomUUID(),
                        group,
                        kind,
                        kind.toLowerCase(Locale.ROOT),
                        object.at("/metadata/name"),
                        object.at("/metadata/namespace"),
                        manifest,
                        dryRun);
        String head =
                "POST /validate?timeout=%ds HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n";
        return (head.formatted(TIMEOUT_SECONDS, body.length()) + body).getBytes(StandardCharsets.US_ASCII);
    }

    /** The reply's body. Anything but a timely 200 throws. */
    String send(byte[] request) {
        try {
            socket.getOutputStream().write(request);
            String status = line();
            int length = 0;
            for (String header = line(); !header.isEmpty(); header = line()) {
                if (header.toLowerCase(Locale.ROOT).startsWith("content-length:")) {
                    length = Integer.parseInt(
                            header.substring(header.indexOf(':') + 1).trim());
                }
            }
            String body = new String(replies.readNBytes(length), StandardCharsets.UTF_8);
            if (!status.startsWith("HTTP/1.1 200")) {
                throw new IOException(status + " " + body);
            }
            return body;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String line() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = replies.read(); next != '\n'; next = replies.read()) {
            if (next < 0) {
                throw new EOFException("the server hung up");
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
