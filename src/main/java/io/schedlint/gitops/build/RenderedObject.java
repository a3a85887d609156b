package io.schedlint.gitops.build;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.gitops.origin.Origin;
import io.schedlint.kube.manifest.Placeholders;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import java.util.stream.Stream;

/**
 * An object as its installer would apply it.
 *
 * @param defaultNamespace its namespace if it names none
 * @param template the file of a chart that it was rendered from; else empty
 */
public record RenderedObject(
        JsonNode document, String defaultNamespace, String template, Origin origin, UnseenValues unseen) {
    public RenderedObject(JsonNode document, String defaultNamespace, Origin origin) {
        this(document, defaultNamespace, "", origin, UnseenValues.NONE);
    }

    public Kind kind() {
        return new Kind(
                WatchedKinds.groupOf(document.path("apiVersion").asText()),
                document.path("kind").asText());
    }

    public String name() {
        return document.at("/metadata/name").asText();
    }

    public String namespace() {
        return text("/metadata/namespace", defaultNamespace);
    }

    /** It has a namespace even if the kind has none. */
    public ObjectKey key() {
        return new ObjectKey(kind(), namespace(), name());
    }

    public String title() {
        return kind().title() + " " + name();
    }

    public JsonNode spec() {
        return document.path("spec");
    }

    /** The text at a JSON Pointer, unless that is absent or empty. */
    public String text(String pointer, String otherwise) {
        String text = document.at(pointer).asText("");
        return text.isEmpty() ? otherwise : text;
    }

    /** Whether it has this label or annotation. Flux takes either, and ignores the value's case. */
    public boolean isMarked(String key, String value) {
        return Stream.of("labels", "annotations")
                .anyMatch(map ->
                        document.path("metadata").path(map).path(key).asText().equalsIgnoreCase(value));
    }

    public RenderedObject with(JsonNode other) {
        return new RenderedObject(other, defaultNamespace, template, origin, unseen);
    }

    public RenderedObject with(JsonNode other, Origin otherOrigin, UnseenValues otherUnseen) {
        return new RenderedObject(other, defaultNamespace, template, otherOrigin, otherUnseen);
    }

    /** The same object with the variables filled in that come from a readable Secret. Nothing of it may be printed. */
    public RenderedObject withSecrets() {
        JsonNode filled = unseen.withSecrets();
        return filled == null ? this : with(filled, origin, unseen.revealed());
    }

    /** Whether this is one of the variables whose value is not known, and not text that only looks like one. */
    public boolean lacks(Placeholders.Found variable) {
        return unseen.variables().contains(variable.variable());
    }
}
