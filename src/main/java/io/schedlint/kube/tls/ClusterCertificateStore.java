package io.schedlint.kube.tls;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ValidatingWebhook;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ValidatingWebhookConfiguration;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.net.HttpURLConnection;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The Secret that the replicas share and the webhook configuration that trusts it. Every write is compare-and-set. */
public final class ClusterCertificateStore {
    private final KubernetesClient client;
    private final String namespace;
    private final String secretName;
    private final String configurationName;

    public ClusterCertificateStore(
            KubernetesClient client, String namespace, String secretName, String configurationName) {
        this.client = client;
        this.namespace = namespace;
        this.secretName = secretName;
        this.configurationName = configurationName;
    }

    public Reading read() {
        // In this order, a caBundle from an outdated Secret cannot overwrite a newer one: that write changed the
        // configuration after we read it, so ours conflicts.
        ValidatingWebhookConfiguration configuration = configuration().get();
        return new Reading(
                configuration,
                client.secrets().inNamespace(namespace).withName(secretName).get());
    }

    private Resource<ValidatingWebhookConfiguration> configuration() {
        return client.admissionRegistration()
                .v1()
                .validatingWebhookConfigurations()
                .withName(configurationName);
    }

    @Override
    public String toString() {
        return "Secret " + namespace + "/" + secretName;
    }

    /** Both objects as they were. A write returns false when someone else has written since. */
    public final class Reading {
        private final @Nullable ValidatingWebhookConfiguration configuration;
        private final @Nullable Secret secret;

        private Reading(@Nullable ValidatingWebhookConfiguration configuration, @Nullable Secret secret) {
            this.configuration = configuration;
            this.secret = secret;
        }

        public Map<String, String> files() {
            Map<String, String> files = new HashMap<>();
            if (secret != null && secret.getData() != null) {
                secret.getData()
                        .forEach((name, data) ->
                                files.put(name, new String(Base64.getDecoder().decode(data), StandardCharsets.UTF_8)));
            }
            return files;
        }

        public boolean writeFiles(Map<String, String> files) {
            SecretBuilder next = secret != null
                    ? new SecretBuilder(secret)
                    : new SecretBuilder()
                            .withNewMetadata()
                            .withNamespace(namespace)
                            .withName(secretName)
                            .endMetadata();
            files.forEach((name, text) -> next.addToData(name, encode(text)));
            Resource<Secret> resource = client.secrets().inNamespace(namespace).resource(next.build());
            return unlessOvertaken(secret != null ? resource::update : resource::create);
        }

        /** Whether every webhook has this caBundle. With no configuration there is nobody to convince. */
        public boolean trusts(String bundle) {
            return webhooks().stream()
                    .allMatch(webhook ->
                            encode(bundle).equals(webhook.getClientConfig().getCaBundle()));
        }

        public boolean writeBundle(String bundle) {
            if (configuration == null) {
                return true;
            }
            List<Map<String, Object>> webhooks = webhooks().stream()
                    .map(webhook -> Map.<String, Object>of(
                            "name", webhook.getName(), "clientConfig", Map.of("caBundle", encode(bundle))))
                    .toList();
            String patch = client.getKubernetesSerialization()
                    .asJson(Map.of(
                            "metadata",
                            Map.of(
                                    "resourceVersion",
                                    configuration.getMetadata().getResourceVersion()),
                            "webhooks",
                            webhooks));
            return unlessOvertaken(() -> configuration().patch(PatchContext.of(PatchType.STRATEGIC_MERGE), patch));
        }

        private List<ValidatingWebhook> webhooks() {
            return configuration == null ? List.of() : configuration.getWebhooks();
        }
    }

    private static boolean unlessOvertaken(Runnable write) {
        try {
            write.run();
            return true;
        } catch (KubernetesClientException e) {
            if (e.getCode() == HttpURLConnection.HTTP_CONFLICT) {
                return false;
            }
            throw e;
        }
    }

    private static String encode(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
    }
}
