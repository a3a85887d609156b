package io.schedlint.model.workload;

import java.util.Map;

/**
 * What the comparison of an update needs beyond the fields that a stored workload keeps. A part of a template is a field
 * of the pod or of a container, or one label. Its key is a JSON Pointer, with a container's name in place of its index.
 *
 * @param ofTemplate the digest of each part of a template that is immutable. A container's digests depend on its image.
 * @param lastApplied the immutable fields and the parts that the last {@code kubectl apply} stated, each with its digest
 * @param isComplete false if a snapshot of an earlier release saved the workload without some of its immutable fields
 */
public record ImmutableParts(
        Map<String, String> ofTemplate, Map<String, String> lastApplied, Origin origin, boolean isComplete) {
    public static final ImmutableParts UNKNOWN = new ImmutableParts(Map.of(), Map.of(), Origin.OTHER, false);

    /** How the workload was written, which decides what becomes of a field that the next manifest leaves out. */
    public enum Origin {
        /** By Helm or a server-side apply, which remove the fields that they set before. */
        MANAGED,
        /** By {@code kubectl create}, which leaves no record, so that {@code kubectl apply} removes nothing. */
        CREATED,
        OTHER
    }
}
