package io.schedlint.model.pod;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of an object that exists and that a view does not hold. No verdict may rest on its absence.
 *
 * @param key has no name if it stands for all objects of the kind that were left out of a full namespace
 * @param owner its controller; null if it has none, or if that is not known
 * @param remainder of a pod that is bound, what it takes from its node; else null
 */
public record UnreadableObject(
        ObjectKey key,
        Reason reason,
        @Nullable Owner owner,
        @Nullable Pod remainder) implements ClusterObject {
    public enum Reason {
        TOO_LARGE,
        /** Reading it met a fault in schedlint. */
        FAILED,
        NAMESPACE_FULL
    }

    public static UnreadableObject restOf(Kind kind, String namespace) {
        return new UnreadableObject(new ObjectKey(kind, namespace, ""), Reason.NAMESPACE_FULL, null, null);
    }

    /** The namespace whose workloads it can concern; empty if it can concern all. */
    public String namespace() {
        return key.kind().equals(Kind.NAMESPACE) ? key.name() : key.namespace();
    }
}
