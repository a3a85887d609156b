package io.schedlint.kube.tls;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.kube.json.Json;
import io.schedlint.kube.live.Connection;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The Secret that the replicas share and the webhook configuration that trusts it. Every write is compare-and-set. */
public final class ClusterCertificateStore {
    private final Connection connection;
    private final String namespace;
    private final String secretName;
    private final String secretsPath;
    private final String configurationPath;

    public ClusterCertificateStore(
            Connection connection, String namespace, String secretName, String configurationName) {
        this.connection = connection;
        this.namespace = namespace;
        this.secretName = secretName;
        secretsPath = "/api/v1/namespaces/" + namespace + "/secrets";
        configurationPath =
                "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/" + configurationName;
    }

    public Reading read() throws IOException {
        // In this order, a caBundle from an outdated Secret cannot overwrite a newer one: that write changed the
        // configuration after we read it, so ours conflicts.
        ObjectNode configuration = connection.find(configurationPath);
        return new Reading(configuration, connection.find(secretsPath + "/" + secretName));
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

        public boolean writeFiles(Map<String, String> files) throws IOException {
            ObjectNode next = secret != null ? secret.deepCopy() : Json.NODES.objectNode();
            next.withObjectProperty("metadata").put("name", secretName);
            files.forEach((name, text) -> next.withObjectProperty("data").put(name, encode(text)));
            return secret != null
                    ? connection.replace(secretsPath + "/" + secretName, next)
                    : connection.create(secretsPath, next);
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
