package io.schedlint.kube.tls;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Json;
import io.schedlint.kube.api.Connection;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The Secret that the replicas share and the webhook configuration that trusts it. Every write is compare-and-set. */
public final class ClusterCertificateStore {
    /** The version label is left out, because an upgrade must be free to change it. */
    private static final List<String> RELEASE_KEYS = List.of(
            "app.kubernetes.io/name",
            "app.kubernetes.io/instance",
            "app.kubernetes.io/managed-by",
            "meta.helm.sh/release-name",
            "meta.helm.sh/release-namespace");

    private final Connection connection;
    private final String namespace;
    private final String secretName;
    private final String secretPath;
    private final WebhookConfiguration webhookConfiguration;

    public ClusterCertificateStore(
            Connection connection, String namespace, String secretName, String configurationName) {
        this.connection = connection;
        this.namespace = namespace;
        this.secretName = secretName;
        secretPath = "/api/v1/namespaces/" + namespace + "/secrets/" + secretName;
        webhookConfiguration = new WebhookConfiguration(connection, configurationName);
    }

    public Reading read() throws IOException {
        // In this order, a caBundle from an outdated Secret cannot overwrite a newer one: that write changed the
        // configuration after we read it, so ours conflicts.
        WebhookConfiguration.Reading configuration = webhookConfiguration.read();
        return new Reading(configuration, connection.find(secretPath));
    }

    public String explain(IOException failure) {
        return webhookConfiguration.explain(failure);
    }

    @Override
    public String toString() {
        return "Secret " + namespace + "/" + secretName;
    }

    /** Both objects as they were read. A write returns false if someone else has written since. */
    public final class Reading {
        private final WebhookConfiguration.Reading configuration;
        private final @Nullable ObjectNode secret;

        private Reading(WebhookConfiguration.Reading configuration, @Nullable ObjectNode secret) {
            this.configuration = configuration;
            this.secret = secret;
        }

        public WebhookConfiguration.Reading configuration() {
            return configuration;
        }

        public Map<String, String> files() {
            Map<String, String> files = new HashMap<>();
            if (secret != null) {
                secret.path("data").forEachEntry((name, data) -> files.put(name, Base64Text.decode(data.asText())));
            }
            return files;
        }

        /** A missing Secret is only created empty, because that is not compare-and-set. The next reading fills it. */
        public boolean writeFiles(Map<String, String> files) throws IOException {
            if (secret == null) {
                connection.createByName(secretPath, emptySecret());
                return false;
            }
            ObjectNode next = secret.deepCopy();
            files.forEach((name, text) -> next.withObjectProperty("data").put(name, Base64Text.encode(text)));
            return connection.replace(secretPath, next);
        }

        /** Copies the configuration's release labels and annotations, so that Helm still upgrades and uninstalls it. */
        private ObjectNode emptySecret() {
            ObjectNode empty = Json.NODES.objectNode().put("apiVersion", "v1").put("kind", "Secret");
            ObjectNode metadata = empty.putObject("metadata").put("name", secretName);
            for (String part : List.of("labels", "annotations")) {
                if (configuration.metadata().path(part) instanceof ObjectNode marks) {
                    metadata.set(part, marks.deepCopy().retain(RELEASE_KEYS));
                }
            }
            return empty;
        }
    }
}
