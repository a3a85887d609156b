package io.schedlint.model.pod;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import org.jspecify.annotations.Nullable;

/**
 * A placeholder for an object that exists but is not in the view. No verdict may depend on its being absent.
 *
 * @param key has no name if it stands for all objects of the kind that were left out of a full namespace
 * @param owner its controller; null if it has none, or if that is not known
 * @param remainder what a bound pod takes from its node; null for anything else
 */
public record UnreadableObject(
        ObjectKey key,
        Reason reason,
        @Nullable Owner owner,
        @Nullable Pod remainder) implements ClusterObject {
    public enum Reason {
        TOO_LARGE,
        /** An internal error occurred while schedlint was reading it. */
        FAILED,
        /** Its manifest holds a variable whose value is not known. */
        VARIABLE,
        NAMESPACE_FULL
    }

    public static UnreadableObject restOf(Kind kind, String namespace) {
        return new UnreadableObject(new ObjectKey(kind, namespace, ""), Reason.NAMESPACE_FULL, null, null);
    }

    /** The namespace whose workloads it can affect; empty if it can affect all. */
    public String namespace() {
        return key.kind().equals(Kind.NAMESPACE) ? key.name() : key.namespace();
    }
}
