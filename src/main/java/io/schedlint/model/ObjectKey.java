package io.schedlint.model;

/** Names one object. The namespace of a cluster-scoped object is empty. */
public record ObjectKey(Kind kind, String namespace, String name) {
    public static ObjectKey of(Kind kind, String name) {
        return new ObjectKey(kind, "", name);
    }
}
