package io.schedlint.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.UUID;

/**
 * The chart's ValidatingWebhookConfiguration, pointed at a URL. The API server takes up a change a moment after storing
 * it, so one more webhook rides along that refuses one ConfigMap: while that is refused, the rules are in effect.
 */
public final class Registration {
    public static final String PATH =
            "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/" + OwnChart.NAME;

    private final ControlPlane plane;
    private final String url;
    private final String namespace;
    private String marker;

    public Registration(ControlPlane plane, String url) {
        this(plane, url, null);
    }

    private Registration(ControlPlane plane, String url, String namespace) {
        this.plane = plane;
        this.url = url;
        this.namespace = namespace;
    }

    /** For one namespace only, and under a name of its own, so that several can stand side by side. */
    public static Registration forNamespace(ControlPlane plane, String url, String namespace) {
        return new Registration(plane, url, namespace);
    }

    /** A null policy keeps the chart's, and a null authority leaves caBundle out. */
    public void apply(String failurePolicy, String authority, String... chartValues) {
        ObjectNode configuration = OwnChart.object("ValidatingWebhookConfiguration", chartValues);
        configuration.withObjectProperty("metadata").put("name", name());
        for (JsonNode each : configuration.path("webhooks")) {
            ObjectNode webhook = (ObjectNode) each;
            // The chart leaves the path to replicas that require a token. They replace this one.
            String path = webhook.at("/clientConfig/service/path").asText("/validate");
            ObjectNode client = webhook.putObject("clientConfig").put("url", url + path);
            if (authority != null) {
                client.put(
                        "caBundle", Base64.getEncoder().encodeToString(authority.getBytes(StandardCharsets.US_ASCII)));
            }
            if (failurePolicy != null) {
                webhook.put("failurePolicy", failurePolicy);
            }
            if (namespace != null) {
                webhook.withObject("/namespaceSelector/matchLabels").put("kubernetes.io/metadata.name", namespace);
            }
        }
        marker = UUID.randomUUID().toString();
        configuration.withArrayProperty("webhooks").add(TestDocuments.parse("""
                {"name": "marker.schedlint.invalid", "admissionReviewVersions": ["v1"], "sideEffects": "None",
                 "failurePolicy": "Fail", "clientConfig": {"url": "%s/marker"},
                 "objectSelector": {"matchLabels": {"marker": "%s"}},
                 "matchConditions": [{"name": "fails-without-a-call", "expression": "object.absent == 1"}],
                 "rules": [{"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["configmaps"]}]}
                """.formatted(url, marker)));
        plane.apply(configuration.toString()).succeeded();
        Io.await("the webhook to be in effect").until(this::isInEffect);
    }

    public void remove() {
        if (marker != null && isInEffect()) {
            plane.kubectl("delete", "validatingwebhookconfiguration", name(), "--ignore-not-found")
                    .succeeded();
            Io.await("the webhook to be gone").until(() -> !isInEffect());
        }
    }

    private String name() {
        return namespace == null ? OwnChart.NAME : OwnChart.NAME + "-" + namespace;
    }

    private boolean isInEffect() {
        try {
            plane.call(
                    "POST",
                    "/api/v1/namespaces/default/configmaps?dryRun=All",
                    "{\"metadata\":{\"name\":\"marker\",\"labels\":{\"marker\":\"" + marker + "\"}}}");
            return false;
        } catch (ControlPlane.Refusal refusal) {
            return refusal.getMessage().contains("absent");
        }
    }
}
