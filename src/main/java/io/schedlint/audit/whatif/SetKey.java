package io.schedlint.audit.whatif;

import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.Workload;

/** Names one pod set of a workload. */
public record SetKey(ObjectKey workload, String set) {
    public static SetKey of(Workload part) {
        return new SetKey(part.key(), part.source().name());
    }
}
