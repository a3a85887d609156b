package io.schedlint.kube.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.cluster.HeapFootprint;
import io.schedlint.document.json.Field;
import io.schedlint.document.json.FieldAllowList;
import io.schedlint.document.json.InvalidFieldException;
import io.schedlint.document.json.Json;
import io.schedlint.document.json.TruncatingParser;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Effort;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.node.Node;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.UnreadableObject;
import io.schedlint.model.pod.UnreadableObject.Reason;
import io.schedlint.model.storage.Claim;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads objects that exist in a cluster. It builds only the fields that it needs, shares equal parts between objects,
 * and reads a field that it does not understand as absent. An object that exceeds a limit or fails to read becomes an
 * {@link UnreadableObject}, and does not affect other objects. This class is thread-safe.
 */
public final class StoredObjects {
    /** A field that schedlint adds, in a snapshot, to an object that it could not read. */
    static final String UNREADABLE = "schedlintCouldNotRead";

    private static final int MOST_BYTES = 512 << 10;
    private static final int LONGEST_OWNER = 600;

    /** Several times the effort for an object within the other limits, unless its parts multiply each other. */
    private static final long MOST_EFFORT = 1_000_000;

    private static final FieldAllowList IDENTITY =
            FieldAllowList.of("metadata{name namespace ownerReferences{apiVersion kind name controller}}");

    private static final class TooCostly extends RuntimeException {
        private static final long serialVersionUID = 1;

        TooCostly() {
            super(null, null, false, false);
        }
    }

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
        return read(kind, parse(kind.parsed(), Json.NODES.objectNode(), parser));
    }

    /** For the webhook, which is sent objects that are already merged, and so need not know who owns their fields. */
    public static Stored readWatched(WatchedKind kind, JsonParser parser) throws IOException {
        return read(kind, parse(kind.watched(), Json.NODES.objectNode(), parser).put(FieldOwners.NOT_READ, true));
    }

    /** For an object whose first fields were read to learn its kind. */
    public static Stored readRest(WatchedKind kind, ObjectNode start, JsonParser parser) throws IOException {
        return read(kind, parse(kind.parsed(), start, parser));
    }

    private static ObjectNode parse(FieldAllowList fields, ObjectNode start, JsonParser parser) throws IOException {
        TruncatingParser limited = new TruncatingParser(parser);
        ObjectNode document = fields.readRest(limited, start);
        return limited.hasTruncated() ? document.put(UNREADABLE, Reason.TOO_LARGE.name()) : document;
    }

    public static Stored read(WatchedKind kind, JsonNode document) {
        List<InvalidFieldException> faults = new ArrayList<>(0);
        Field object = Field.trimmed(document, kind.kept(), faults::add);
        Field metadata = object.get("metadata");
        ObjectKey key = new ObjectKey(
                kind.kind(),
                kind.isNamespaced() ? metadata.get("namespace").word("default") : "",
                metadata.get("name").text());
        String version = metadata.node().path("resourceVersion").asText("");
        if (key.name().isEmpty()) {
            return new Stored(key, version, null, "");
        }
        try {
            ClusterObject read = readWithinEffort(kind, key, object);
            if (document.has(UNREADABLE) || (read != null && HeapFootprint.of(read) > MOST_BYTES)) {
                Reason reason = document.path(UNREADABLE).asText().equals(Reason.FAILED.name())
                        ? Reason.FAILED
                        : Reason.TOO_LARGE;
                return new Stored(key, version, unreadable(key, document, reason, read), "");
            }
            return new Stored(
                    key,
                    version,
                    read,
                    faults.isEmpty() ? "" : String.valueOf(faults.get(0).getMessage()));
        } catch (TooCostly e) {
            return new Stored(key, version, unreadable(key, document, Reason.TOO_LARGE, null), "");
        } catch (RuntimeException | StackOverflowError e) {
            return new Stored(key, version, unreadable(key, document, Reason.FAILED, null), "%.200s".formatted(e));
        }
    }

    private static @Nullable ClusterObject readWithinEffort(WatchedKind kind, ObjectKey key, Field object) {
        long last = Effort.spent() + MOST_EFFORT;
        Runnable limit = () -> {
            if (Effort.spent() > last) {
                throw new TooCostly();
            }
        };
        return Effort.within(limit, () -> Optional.ofNullable(kind.read(key, object, Interner.SHARED)))
                .orElse(null);
    }

    /** @param partly the part of the object that could be read, if any */
    private static UnreadableObject unreadable(
            ObjectKey key, JsonNode document, Reason reason, @Nullable ClusterObject partly) {
        Owner owner = Metadata.owner(Field.lenient(document, fault -> {}));
        // The API server does not limit the length of an owner's name, but no object has a longer one.
        boolean mayExist = owner != null && owner.name().length() + owner.kind().length() < LONGEST_OWNER;
        return new UnreadableObject(
                key, reason, mayExist ? owner : null, partly instanceof Pod pod ? pod.remainder() : null);
    }

    /** The object as a snapshot saves it; null if it has no bearing on scheduling. The parser moves as in {@link #read}. */
    public static @Nullable ObjectNode trimmed(WatchedKind kind, JsonParser parser) throws IOException {
        JsonNode document = parse(kind.parsed(), Json.NODES.objectNode(), parser);
        ClusterObject read = read(kind, document).object();
        if (read == null) {
            return null;
        }
        ObjectNode saved = Json.NODES
                .objectNode()
                .put("apiVersion", kind.apiVersion())
                .put("kind", kind.servedKind().title());
        if (read instanceof UnreadableObject unreadable) {
            // Only a pod's fields are useful here. Other kinds may hold private data that only amend() removes.
            FieldAllowList kept = unreadable.remainder() == null ? IDENTITY : kind.kept();
            return saved.<ObjectNode>setAll((ObjectNode) kept.trim(document))
                    .put(UNREADABLE, unreadable.reason().name());
        }
        saved.setAll((ObjectNode) kind.kept().trim(document));
        kind.amend(read, saved);
        return saved;
    }
}
