package io.schedlint.kube.tls;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.json.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The Secret that the replicas share and the webhook configuration that trusts it. Every write is compare-and-set. */
public final class ClusterCertificateStore {
    /** Not the version, which an upgrade must be free to change. */
    private static final List<String> RELEASE_MARKS = List.of(
            "app.kubernetes.io/name",
            "app.kubernetes.io/instance",
            "app.kubernetes.io/managed-by",
            "meta.helm.sh/release-name",
            "meta.helm.sh/release-namespace");

    private final Connection connection;
    private final String namespace;
    private final String secretName;
    private final String secretPath;
    private final String configurationPath;

    public ClusterCertificateStore(
            Connection connection, String namespace, String secretName, String configurationName) {
        this.connection = connection;
        this.namespace = namespace;
        this.secretName = secretName;
        secretPath = "/api/v1/namespaces/" + namespace + "/secrets/" + secretName;
        configurationPath =
                "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/" + configurationName;
    }

    public Reading read() throws IOException {
        // In this order, a caBundle from an outdated Secret cannot overwrite a newer one: that write changed the
        // configuration after we read it, so ours conflicts.
        ObjectNode configuration = connection.find(configurationPath);
        return new Reading(configuration, connection.find(secretPath));
    }

    /** A refusal names its object. Any other failure needs the server's address. */
    public String explain(IOException failure) {
        return Connection.mayPass(failure) ? connection.explain(failure) : String.valueOf(failure.getMessage());
    }

    @Override
    public String toString() {
        return "Secret " + namespace + "/" + secretName;
    }

    /** Both objects as they were. A write returns false when someone else has written since. */
    public final class Reading {
        private final @Nullable ObjectNode configuration;
        private final @Nullable ObjectNode secret;

        private Reading(@Nullable ObjectNode configuration, @Nullable ObjectNode secret) {
            this.configuration = configuration;
            this.secret = secret;
        }

        public Map<String, String> files() {
            Map<String, String> files = new HashMap<>();
            if (secret != null) {
                secret.path("data").forEachEntry((name, data) -> files.put(name, decode(data.asText())));
            }
            return files;
        }

        /** A missing Secret is only made, empty, since that cannot be compare-and-set. The next reading fills it. */
        public boolean writeFiles(Map<String, String> files) throws IOException {
            if (secret == null) {
                connection.createByName(secretPath, emptySecret());
                return false;
            }
            ObjectNode next = secret.deepCopy();
            files.forEach((name, text) -> next.withObjectProperty("data").put(name, encode(text)));
            return connection.replace(secretPath, next);
        }

        /** Marked as part of the configuration's release, so that Helm goes on upgrading and uninstalling it. */
        private ObjectNode emptySecret() {
            ObjectNode empty = Json.NODES.objectNode().put("apiVersion", "v1").put("kind", "Secret");
            ObjectNode metadata = empty.putObject("metadata").put("name", secretName);
            if (configuration != null) {
                for (String part : List.of("labels", "annotations")) {
                    if (configuration.path("metadata").path(part) instanceof ObjectNode marks) {
                        metadata.set(part, marks.deepCopy().retain(RELEASE_MARKS));
                    }
                }
            }
            return empty;
        }

        /** What the API server trusts now; empty for nothing. */
        public String bundle() {
            return webhooks().isEmpty()
                    ? ""
                    : decode(webhooks().get(0).at("/clientConfig/caBundle").asText());
        }

        /** Whether every webhook has this caBundle. With no configuration there is nobody to convince. */
        public boolean trusts(String bundle) {
            return webhooks().stream()
                    .allMatch(webhook ->
                            webhook.at("/clientConfig/caBundle").asText().equals(encode(bundle)));
        }

        public boolean writeBundle(String bundle) throws IOException {
            if (configuration == null) {
                return true;
            }
            ObjectNode patch = Json.NODES.objectNode();
            patch.putObject("metadata").set("resourceVersion", configuration.at("/metadata/resourceVersion"));
            ArrayNode patched = patch.putArray("webhooks");
            for (JsonNode webhook : webhooks()) {
                patched.addObject()
                        .put("name", webhook.path("name").asText())
                        .putObject("clientConfig")
                        .put("caBundle", encode(bundle));
            }
            return connection.patch(configurationPath, patch);
        }

        private List<JsonNode> webhooks() {
            return configuration == null
                    ? List.of()
                    : configuration.path("webhooks").valueStream().toList();
        }
    }

    private static String encode(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
    }

    private static String decode(String data) {
        return new String(Base64.getDecoder().decode(data), StandardCharsets.UTF_8);
    }
}
