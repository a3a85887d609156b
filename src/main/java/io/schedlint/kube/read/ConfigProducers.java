package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.ConfigProducer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the manifests that have a Secret or a ConfigMap created by something else. */
final class ConfigProducers {
    /** For the kinds that make one Secret, where its name is written. Without it, the Secret has the object's own name. */
    private static final Map<Kind, String> SECRET_NAMES = Map.of(
            new Kind("external-secrets.io", "ExternalSecret"), "/spec/target/name",
            new Kind("cert-manager.io", "Certificate"), "/spec/secretName",
            new Kind("bitnami.com", "SealedSecret"), "/spec/template/metadata/name");

    /** Annotations with which a Secret is copied to other namespaces. */
    private static final Pattern COPIED = Pattern.compile("reflect|replicat|kubed\\.appscode\\.com/sync");

    private static final List<Kind> BOTH = List.of(Kind.SECRET, Kind.CONFIG_MAP);

    private ConfigProducers() {}

    /** Null for a manifest that is not known to create any. */
    static @Nullable ConfigProducer read(Kind kind, JsonNode document, String namespace) {
        ObjectKey key = new ObjectKey(
                kind,
                document.at("/metadata/namespace").asText(namespace),
                document.at("/metadata/name").asText());
        if (kind.equals(Kind.SECRET)) {
            return hasAnnotation(document.path("metadata"), COPIED)
                    ? new ConfigProducer(key, List.of(kind), List.of())
                    : null;
        }
        String pointer = SECRET_NAMES.get(kind);
        if (pointer != null) {
            String name = document.at(pointer).asText("");
            boolean isCopied = hasAnnotation(document.at("/spec/secretTemplate"), COPIED)
                    || hasAnnotation(document.at("/spec/target/template/metadata"), COPIED)
                    || hasAnnotation(document.at("/spec/template/metadata"), COPIED);
            return new ConfigProducer(
                    key, List.of(Kind.SECRET), isCopied ? List.of() : List.of(name.isEmpty() ? key.name() : name));
        }
        List<String> names = switch (kind.title()) {
            case "Service" ->
                Stream.of("alpha", "beta")
                        .map(stage -> document.at("/metadata/annotations/service." + stage
                                        + ".openshift.io~1serving-cert-secret-name")
                                .asText(""))
                        .filter(name -> !name.isEmpty())
                        .toList();
            case "Ingress" ->
                hasAnnotation(document.path("metadata"), Pattern.compile("cert-manager\\.io/|tls-acme"))
                        ? document.at("/spec/tls").findValuesAsText("secretName")
                        : List.of();
            case "Gateway" ->
                document.at("/spec/listeners").findValues("certificateRefs").stream()
                        .flatMap(references -> references.findValuesAsText("name").stream())
                        .toList();
            default -> List.of();
        };
        if (!names.isEmpty()) {
            return new ConfigProducer(key, List.of(Kind.SECRET), names);
        }
        List<Kind> allowed = BOTH.stream()
                .filter(wanted -> kind.group().equals(Kind.ROLE_BINDING.group()) && allowsCreating(document, wanted))
                .toList();
        return allowed.isEmpty() ? null : new ConfigProducer(key, allowed, List.of());
    }

    private static boolean allowsCreating(JsonNode role, Kind kind) {
        String plural = kind.title().toLowerCase(Locale.ROOT) + "s";
        return Set.of("cluster-admin", "admin", "edit")
                        .contains(role.at("/roleRef/name").asText())
                || role.path("rules")
                        .valueStream()
                        .anyMatch(rule -> lists(rule.path("apiGroups"), "")
                                && lists(rule.path("resources"), plural)
                                && lists(rule.path("verbs"), "create"));
    }

    private static boolean lists(JsonNode values, String wanted) {
        return values.valueStream().map(JsonNode::asText).anyMatch(value -> value.equals(wanted) || value.equals("*"));
    }

    private static boolean hasAnnotation(JsonNode metadata, Pattern key) {
        return metadata.path("annotations")
                .propertyStream()
                .anyMatch(annotation -> key.matcher(annotation.getKey()).find());
    }
}
