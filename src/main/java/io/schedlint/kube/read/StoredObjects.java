package io.schedlint.kube.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.kube.ApiResource;
import io.schedlint.kube.json.Field;
import io.schedlint.kube.json.InvalidFieldException;
import io.schedlint.kube.json.Json;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.node.AutoscalerStatus;
import io.schedlint.model.node.Node;
import io.schedlint.model.workload.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads objects that exist in a cluster. It builds only the fields that it needs, shares equal parts between objects,
 * and reads a field that it does not understand as absent. Safe for many threads.
 */
public final class StoredObjects {
    /** A snapshot's own field on a workload, beside {@code spec}. */
    static final String DIGEST = "templateDigest";

    /**
     * @param object null for what a view must not hold: a finished pod, a machine group that is not autoscaled, a bookmark
     * @param problem the first field that was not understood; empty if none
     */
    public record Stored(
            ObjectKey key, String resourceVersion, @Nullable ClusterObject object, String problem) {}

    private StoredObjects() {}

    /** The parser is on the object's opening brace, and is left on its closing one. */
    public static Stored read(Kind kind, JsonParser parser) throws IOException {
        return read(kind, Shapes.read(kind).read(parser));
    }

    /** For an object whose first fields were read to learn its kind. */
    public static Stored readRest(Kind kind, ObjectNode start, JsonParser parser) throws IOException {
        return read(kind, Shapes.read(kind).readRest(parser, start));
    }

    public static Stored read(Kind kind, JsonNode document) {
        List<InvalidFieldException> faults = new ArrayList<>(0);
        Field object = Field.lenient(document, faults::add);
        ObjectKey key = key(kind, object);
        String version = object.get("metadata").get("resourceVersion").node().asText("");
        ClusterObject read = key.name().isEmpty() ? null : Records.read(key, object, Interner.SHARED);
        return new Stored(
                key,
                version,
                read,
                faults.isEmpty() ? "" : String.valueOf(faults.get(0).getMessage()));
    }

    /** The object as a snapshot saves it; null if it has no bearing on scheduling. The parser moves as in {@link #read}. */
    public static @Nullable ObjectNode trimmed(Kind kind, JsonParser parser) throws IOException {
        Field object = Field.lenient(Shapes.read(kind).read(parser), fault -> {});
        ObjectKey key = key(kind, object);
        ClusterObject read = key.name().isEmpty() ? null : Records.read(key, object, Interner.NONE);
        if (read == null) {
            return null;
        }
        ObjectNode saved = Json.NODES
                .objectNode()
                .put("apiVersion", ApiResource.of(kind).apiVersion())
                .put("kind", kind.title());
        saved.setAll((ObjectNode) Shapes.kept(kind).trim(object.node()));
        if (read instanceof Workload workload) {
            saved.put(DIGEST, workload.template().revision().digest());
        } else if (read instanceof AutoscalerStatus status) {
            saved.putObject("data").put("status", AutoscalerStatuses.rewrite(status));
        } else if (read instanceof Node node && !node.provider().isEmpty()) {
            // The rest names the cloud account and the instance.
            saved.withObjectProperty("spec").put("providerID", node.provider() + "://");
        }
        return saved;
    }

    private static ObjectKey key(Kind kind, Field object) {
        Field metadata = object.get("metadata");
        String namespace =
                ApiResource.of(kind).namespaced() ? metadata.get("namespace").word("default") : "";
        return new ObjectKey(kind, namespace, metadata.get("name").text());
    }
}
