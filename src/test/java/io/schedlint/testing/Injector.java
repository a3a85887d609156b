package io.schedlint.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.PemKeyCertOptions;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Base64;

/**
 * A mutating webhook for pods, on loopback. A pod's annotation {@code patch} holds the JSON Patch that it gets, and
 * {@code deny} the words with which it is refused.
 */
public final class Injector implements AutoCloseable {
    private final Vertx vertx = Vertx.vertx();
    private final ControlPlane plane;

    /** Returns once the API server calls it for the pods of the namespace. */
    public Injector(ControlPlane plane, String namespace, Path folder) {
        this.plane = plane;
        Pki pki = Pki.generate(folder);
        int port = vertx.createHttpServer(new HttpServerOptions()
                        .setSsl(true)
                        .setKeyCertOptions(new PemKeyCertOptions()
                                .setCertPath(pki.certificate().toString())
                                .setKeyPath(pki.key().toString())))
                .requestHandler(request -> request.bodyHandler(review -> request.response()
                        .putHeader("Content-Type", "application/json")
                        .end(answer(review))))
                .listen(0, "127.0.0.1")
                .toCompletionStage()
                .toCompletableFuture()
                .join()
                .actualPort();
        plane.apply("""
                apiVersion: admissionregistration.k8s.io/v1
                kind: MutatingWebhookConfiguration
                metadata: {name: injector}
                webhooks:
                - name: injector.example.com
                  admissionReviewVersions: [v1]
                  sideEffects: None
                  clientConfig: {url: "https://127.0.0.1:%d/", caBundle: %s}
                  namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %s}}
                  rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
                """.formatted(port, base64(Io.read(pki.authority())), namespace))
                .succeeded();
        Io.await("the injector to be in effect")
                .until(() -> plane.kubectl(
                                "run",
                                "marker",
                                "-n",
                                namespace,
                                "--image=a",
                                "--annotations=deny=marker",
                                "--dry-run=server")
                        .err()
                        .contains("denied the request"));
    }

    private static String answer(Buffer body) {
        ObjectNode review = (ObjectNode) TestDocuments.parse(body.toString());
        JsonNode request = review.remove("request");
        JsonNode annotations = request.at("/object/metadata/annotations");
        ObjectNode response = review.putObject("response")
                .put("uid", request.path("uid").asText())
                .put("allowed", !annotations.has("deny"));
        if (annotations.has("deny")) {
            response.putObject("status")
                    .put("code", 422)
                    .put("message", annotations.path("deny").asText());
        } else if (annotations.has("patch")) {
            response.put("patchType", "JSONPatch")
                    .put("patch", base64(annotations.path("patch").asText()));
        }
        return review.toString();
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
    }

    /** The registration stays, so that pods are refused. */
    public void stop() {
        vertx.close().toCompletionStage().toCompletableFuture().join();
    }

    @Override
    public void close() {
        plane.kubectl("delete", "mutatingwebhookconfiguration", "injector", "--ignore-not-found")
                .succeeded();
        stop();
    }
}
