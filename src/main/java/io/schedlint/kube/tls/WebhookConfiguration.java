package io.schedlint.kube.tls;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Json;
import io.schedlint.kube.api.Connection;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;

/** The ValidatingWebhookConfiguration in which the replicas set caBundle and the path. Every write is compare-and-set. */
public final class WebhookConfiguration {
    /** The replicas set the path only while this annotation is "true", so that they never undo a rollback. */
    public static final String INJECT_PATH_TOKEN = "schedlint.io/inject-path-token";

    private static final String PATH_MANAGER = "schedlint-path-token";

    private final Connection connection;
    private final String name;
    private final String address;

    public WebhookConfiguration(Connection connection, String name) {
        this.connection = connection;
        this.name = name;
        address = "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/" + name;
    }

    public Reading read() throws IOException {
        return new Reading(Objects.<JsonNode>requireNonNullElse(connection.find(address), MissingNode.getInstance()));
    }

    /** A refusal already names the object. Any other failure needs the server's address. */
    public String explain(IOException failure) {
        return Connection.isTemporary(failure) ? connection.explain(failure) : String.valueOf(failure.getMessage());
    }

    @Override
    public String toString() {
        return "ValidatingWebhookConfiguration " + name;
    }

    /**
     * The object as it was. One that does not exist reads as having no webhooks. A write returns false when someone else
     * has written since.
     */
    public final class Reading {
        private final JsonNode object;

        private Reading(JsonNode object) {
            this.object = object;
        }

        JsonNode metadata() {
            return object.path("metadata");
        }

        /** The caBundle that the API server trusts now; empty if there is none. */
        public String bundle() {
            return Base64Text.decode(
                    object.at("/webhooks/0/clientConfig/caBundle").asText());
        }

        /** Whether every webhook has this caBundle. */
        public boolean trusts(String bundle) {
            return webhooks().stream()
                    .allMatch(webhook ->
                            webhook.at("/clientConfig/caBundle").asText().equals(Base64Text.encode(bundle)));
        }

        public boolean writeBundle(String bundle) throws IOException {
            return connection.patch(
                    address, clientConfigPatch((current, next) -> next.put("caBundle", Base64Text.encode(bundle))));
        }

        public boolean asksForPathToken() {
            return metadata()
                    .path("annotations")
                    .path(INJECT_PATH_TOKEN)
                    .asText()
                    .equals("true");
        }

        /** The path that the API server calls for each webhook, in their order. It is empty where none is set. */
        public List<String> paths() {
            return webhooks().stream()
                    .map(webhook -> webhook.path("clientConfig"))
                    .map(client -> client.has("url")
                            ? url(client).getRawPath()
                            : client.at("/service/path").asText())
                    .toList();
        }

        public boolean writePath(String path) throws IOException {
            return connection.patch(address + "?fieldManager=" + PATH_MANAGER, clientConfigPatch((current, next) -> {
                if (current.has("url")) {
                    next.put("url", url(current).resolve(path).toString());
                } else {
                    next.putObject("service").put("path", path);
                }
            }));
        }

        /** Whether managedFields still records an earlier {@link #writePath}. */
        public boolean ownsPath() {
            return metadata().path("managedFields").valueStream().anyMatch(Reading::isPathManager);
        }

        /**
         * Leaves the path in place with no field manager. Otherwise a server-side apply of a manifest that sets the path,
         * such as Helm's rollback to a release without a token, would fail with a conflict. The write that sets the path
         * cannot do this itself, because the API server always records who changed a field.
         */
        public boolean disownPath() throws IOException {
            ObjectNode patch = emptyPatch();
            ArrayNode others = patch.withObjectProperty("metadata").putArray("managedFields");
            metadata()
                    .path("managedFields")
                    .valueStream()
                    .filter(entry -> !isPathManager(entry))
                    .forEach(others::add);
            return connection.patch(address, patch);
        }

        /** @param change is given each webhook's clientConfig, and an empty object for the fields to set in it */
        private ObjectNode clientConfigPatch(BiConsumer<JsonNode, ObjectNode> change) {
            ObjectNode patch = emptyPatch();
            ArrayNode patched = patch.putArray("webhooks");
            for (JsonNode webhook : webhooks()) {
                ObjectNode entry =
                        patched.addObject().put("name", webhook.path("name").asText());
                change.accept(webhook.path("clientConfig"), entry.putObject("clientConfig"));
            }
            return patch;
        }

        private ObjectNode emptyPatch() {
            ObjectNode patch = Json.NODES.objectNode();
            patch.putObject("metadata").set("resourceVersion", metadata().path("resourceVersion"));
            return patch;
        }

        private List<JsonNode> webhooks() {
            return object.path("webhooks").valueStream().toList();
        }

        private static URI url(JsonNode clientConfig) {
            return URI.create(clientConfig.path("url").asText());
        }

        private static boolean isPathManager(JsonNode entry) {
            return entry.path("manager").asText().equals(PATH_MANAGER);
        }
    }
}
