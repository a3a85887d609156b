package io.schedlint.kube.reports;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.schedlint.kube.json.Json;
import io.schedlint.kube.live.Connection;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** JSON calls to the API server. A refusal is an {@link IOException} with the server's message. */
final class Api {
    private final KubernetesClient client;

    Api(Connection connection) {
        client = connection.client();
    }

    /** Null if there is no such object or kind. */
    @Nullable
    JsonNode get(String path) throws IOException {
        try {
            String body = client.raw(path);
            return body == null ? null : Json.read(body.getBytes(StandardCharsets.UTF_8));
        } catch (KubernetesClientException e) {
            throw refusal(e);
        }
    }

    /** False if someone else has written the object since it was read. Without a body the client would send a GET. */
    boolean write(String method, String path, JsonNode body) throws IOException {
        try {
            client.raw(path, method, Json.text(body));
            return true;
        } catch (KubernetesClientException e) {
            if (e.getCode() == HttpURLConnection.HTTP_CONFLICT) {
                return false;
            }
            throw refusal(e);
        }
    }

    private static IOException refusal(KubernetesClientException failure) {
        return new IOException(
                failure.getStatus() != null ? failure.getStatus().getMessage() : Connection.describe(failure), failure);
    }
}
