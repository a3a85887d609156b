package io.schedlint.cluster;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.UnreadableObject;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps any one namespace from filling the heap. Objects are added to a view through this class. An object that does
 * not fit is left out, and the view records that the namespace has more objects of that kind. Not thread-safe.
 */
public final class NamespaceLimits {
    /** The limit is never lowered below this. A cluster of such namespaces that does not fit needs a larger heap. */
    private static final long LOWEST_LIMIT = 4 << 20;

    private final Map<String, HeapFootprint> footprints = new HashMap<>();

    /** The kinds and namespaces of which something was left out since they were last listed. */
    private final Set<ObjectKey> leftOut = new HashSet<>();

    private long limit;

    /** With a quarter of the heap for each namespace. */
    public NamespaceLimits() {
        this(Runtime.getRuntime().maxMemory() / 4);
    }

    public NamespaceLimits(long bytesForEach) {
        limit = bytesForEach;
    }

    /**
     * @param object null removes it
     * @return what the view now lacks and did not lack before; null if there is nothing new
     */
    public @Nullable UnreadableObject store(ViewEditor editor, ObjectKey key, @Nullable ClusterObject object) {
        if (leftOut.contains(key)) {
            return null;
        }
        boolean wasUnreadable = editor.held(key) instanceof UnreadableObject;
        if (replace(editor, key, object) <= limit || object == null) {
            return object instanceof UnreadableObject unreadable && !wasUnreadable ? unreadable : null;
        }
        // Other namespaces need to know what this one's pods take from nodes, so pods may exceed the limit a little.
        Pod remainder = object instanceof UnreadableObject unreadable
                ? unreadable.remainder()
                : object instanceof Pod pod ? pod.remainder() : null;
        if (replace(editor, key, remainder) > limit + limit / 4) {
            replace(editor, key, null);
        }
        return leaveOut(editor, key);
    }

    /** The namespaces from which objects of the kind were left out, and that are now under nine tenths of the limit. */
    public List<String> withRoomAgain(ViewEditor editor, Kind kind) {
        return editor.unreadableObjects(kind).stream()
                .filter(object -> object.reason() == UnreadableObject.Reason.NAMESPACE_FULL)
                .map(UnreadableObject::namespace)
                .filter(namespace -> bytes(namespace) < limit - limit / 10)
                .toList();
    }

    /**
     * The view's keys of a kind that is about to be listed. The caller removes those that the list does not have.
     *
     * @param namespace empty for all
     */
    public Set<ObjectKey> beforeListing(ViewEditor editor, Kind kind, String namespace) {
        Set<ObjectKey> keys = editor.keys(kind);
        editor.unreadableObjects(kind).forEach(object -> keys.add(object.key()));
        keys.removeIf(key -> !namespace.isEmpty() && !key.namespace().equals(namespace));
        leftOut.removeIf(keys::contains);
        return keys;
    }

    /**
     * Called when the heap fills up despite the limit. The limit becomes half of what the largest namespace takes, and
     * the namespaces above it are emptied, to be listed again.
     *
     * @return those namespaces; none if they are all small
     */
    public List<String> lower(ViewEditor editor) {
        long half = footprints.keySet().stream().mapToLong(this::bytes).max().orElse(0) / 2;
        if (half < LOWEST_LIMIT) {
            return List.of();
        }
        limit = half;
        List<String> largest = footprints.keySet().stream()
                .filter(namespace -> bytes(namespace) > limit)
                .sorted()
                .toList();
        for (String namespace : largest) {
            for (ObjectKey key : editor.keysIn(namespace)) {
                replace(editor, key, null);
                leaveOut(editor, key);
            }
        }
        return largest;
    }

    private @Nullable UnreadableObject leaveOut(ViewEditor editor, ObjectKey key) {
        UnreadableObject rest = UnreadableObject.restOf(key.kind(), key.namespace());
        boolean isNew = editor.held(rest.key()) == null;
        leftOut.add(rest.key());
        replace(editor, rest.key(), rest);
        return isNew ? rest : null;
    }

    private long bytes(String namespace) {
        HeapFootprint footprint = footprints.get(namespace);
        return footprint == null ? 0 : footprint.bytes();
    }

    /** Returns what the namespace takes afterwards. */
    private long replace(ViewEditor editor, ObjectKey key, @Nullable ClusterObject object) {
        ClusterObject before = editor.held(key);
        ClusterObject after = (object == null ? editor.remove(key) : editor.put(object)).held(key);
        if (key.namespace().isEmpty()) {
            return 0;
        }
        HeapFootprint footprint = footprints.computeIfAbsent(key.namespace(), unused -> new HeapFootprint());
        footprint.replace(before, after);
        if (footprint.bytes() == 0) {
            footprints.remove(key.namespace());
        }
        return footprint.bytes();
    }
}
