package io.schedlint.gitops.flux;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.gitops.build.RenderedObject;
import io.schedlint.gitops.controller.Catalog;
import io.schedlint.model.Kind;
import io.schedlint.render.Trees;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A ConfigMap or Secret that {@code substituteFrom} or {@code valuesFrom} names, as far as the repository shows it.
 *
 * @param object null if the repository does not hold it
 * @param data its keys; the value is empty if it cannot be read
 * @param hasOtherKeys the repository does not show which keys it has
 * @param isAbsent it is optional, and nothing in the repository makes it
 */
record DataSource(
        String title,
        boolean isSecret,
        @Nullable RenderedObject object,
        Map<String, Optional<String>> data,
        boolean hasOtherKeys,
        boolean isAbsent) {
    private static final Kind SECRET_KIND = new Kind("", "Secret");
    private static final Kind EXTERNAL_SECRET = new Kind("external-secrets.io", "ExternalSecret");
    private static final Kind SEALED_SECRET = new Kind("bitnami.com", "SealedSecret");

    static DataSource find(JsonNode reference, String namespace, Catalog catalog) {
        boolean isSecret = reference.path("kind").asText().equals("Secret");
        String name = reference.path("name").asText();
        String title = (isSecret ? "Secret " : "ConfigMap ") + namespace + "/" + name;
        RenderedObject object = catalog.find(isSecret ? SECRET_KIND : Kind.CONFIG_MAP, namespace, name);
        if (object != null) {
            return new DataSource(title, isSecret, object, data(object, isSecret), false, false);
        }
        List<String> keys = isSecret ? keysFromOperator(namespace, name, catalog) : null;
        Map<String, Optional<String>> unread = new HashMap<>();
        Stream.ofNullable(keys).flatMap(List::stream).forEach(key -> unread.put(key, Optional.empty()));
        boolean isAbsent = keys == null && reference.path("optional").asBoolean();
        return new DataSource(title, isSecret, null, unread, !isAbsent && unread.isEmpty(), isAbsent);
    }

    /** Completes "that is not certain, because". */
    String whyAbsenceIsNoProof() {
        return "the optional " + title + " is not in the repository, and the cluster may have it";
    }

    List<String> fieldOf(String key) {
        return List.of(object != null && object.document().path("stringData").has(key) ? "stringData" : "data", key);
    }

    private static Map<String, Optional<String>> data(RenderedObject object, boolean isSecret) {
        Map<String, Optional<String>> data = new HashMap<>();
        object.document()
                .path("data")
                .properties()
                .forEach(field -> data.put(
                        field.getKey(),
                        isSecret
                                ? decode(field.getValue().asText(""))
                                : Optional.of(field.getValue().asText(""))));
        object.document()
                .path("stringData")
                .properties()
                .forEach(field ->
                        data.put(field.getKey(), Optional.of(field.getValue().asText(""))));
        data.replaceAll((key, value) -> value.filter(text -> !Sops.isEncrypted(text)));
        return data;
    }

    private static Optional<String> decode(String base64) {
        try {
            return Optional.of(
                    new String(Base64.getDecoder().decode(base64.replaceAll("\\s", "")), StandardCharsets.UTF_8));
        } catch (IllegalArgumentException encrypted) {
            return Optional.empty();
        }
    }

    /** The keys of a Secret that an operator makes; empty if they are not listed, and null if none makes it. */
    private static @Nullable List<String> keysFromOperator(String namespace, String name, Catalog catalog) {
        RenderedObject sealed = catalog.find(SEALED_SECRET, namespace, name);
        if (sealed != null) {
            return Stream.of("/encryptedData", "/template/data")
                    .flatMap(map -> Trees.steps(sealed.spec().at(map)).stream())
                    .toList();
        }
        for (RenderedObject external : catalog.all(EXTERNAL_SECRET)) {
            if (external.namespace().equals(namespace)
                    && external.text("/spec/target/name", external.name()).equals(name)) {
                JsonNode template = external.spec().at("/target/template");
                if (template.has("templateFrom")
                        || template.has("mergePolicy")
                        || (!template.has("data") && external.spec().has("dataFrom"))) {
                    return List.of();
                }
                return template.has("data")
                        ? Trees.steps(template.path("data"))
                        : external.spec()
                                .path("data")
                                .valueStream()
                                .map(entry -> entry.path("secretKey").asText())
                                .toList();
            }
        }
        return null;
    }
}
