package io.schedlint.kube.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.kube.json.Field;
import io.schedlint.kube.json.InvalidFieldException;
import io.schedlint.kube.json.Json;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.node.Node;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.storage.Claim;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads objects that exist in a cluster. It builds only the fields that it needs, shares equal parts between objects, and
 * reads a field that it does not understand as absent. Safe for many threads.
 */
public final class StoredObjects {
    /**
     * @param object null for what a view must not hold: a finished pod, a machine group that is not autoscaled, a bookmark
     * @param problem the first field that was not understood; empty if none
     */
    public record Stored(
            ObjectKey key, String resourceVersion, @Nullable ClusterObject object, String problem) {
        /** Null for the kinds that keep no time. */
        public @Nullable Instant created() {
            if (object instanceof Node node) {
                return node.created();
            }
            if (object instanceof Claim claim) {
                return claim.created();
            }
            return object instanceof Pod pod && pod.waiting() != null
                    ? pod.waiting().since()
                    : null;
        }
    }

    private StoredObjects() {}

    /** The parser is on the object's opening brace, and is left on its closing one. */
    public static Stored read(WatchedKind kind, JsonParser parser) throws IOException {
        return read(kind, kind.parsed().read(parser));
    }

    /** For an object whose first fields were read to learn its kind. */
    public static Stored readRest(WatchedKind kind, ObjectNode start, JsonParser parser) throws IOException {
        return read(kind, kind.parsed().readRest(parser, start));
    }

    public static Stored read(WatchedKind kind, JsonNode document) {
        List<InvalidFieldException> faults = new ArrayList<>(0);
        Field object = Field.trimmed(document, kind.kept(), faults::add);
        Field metadata = object.get("metadata");
        ObjectKey key = new ObjectKey(
                kind.kind(),
                kind.isNamespaced() ? metadata.get("namespace").word("default") : "",
                metadata.get("name").text());
        ClusterObject read = key.name().isEmpty() ? null : kind.read(key, object, Interner.SHARED);
        return new Stored(
                key,
                metadata.node().path("resourceVersion").asText(""),
                read,
                faults.isEmpty() ? "" : String.valueOf(faults.get(0).getMessage()));
    }

    /** The object as a snapshot saves it; null if it has no bearing on scheduling. The parser moves as in {@link #read}. */
    public static @Nullable ObjectNode trimmed(WatchedKind kind, JsonParser parser) throws IOException {
        JsonNode document = kind.parsed().read(parser);
        ClusterObject read = read(kind, document).object();
        if (read == null) {
            return null;
        }
        ObjectNode saved = Json.NODES
                .objectNode()
                .put("apiVersion", kind.apiVersion())
                .put("kind", kind.kind().title());
        saved.setAll((ObjectNode) kind.kept().trim(document));
        kind.amend(read, saved);
        return saved;
    }
}
