package io.schedlint.model.workload;

import io.schedlint.model.ObjectKey;

/** Names one pod set of a workload. */
public record PodSetKey(ObjectKey workload, String set) {
    public static PodSetKey of(Workload part) {
        return new PodSetKey(part.key(), part.source().name());
    }
}
