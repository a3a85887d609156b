package io.schedlint.workloads;

import io.schedlint.model.ObjectKey;
import java.util.Comparator;

/** @param kind as it is spelled in a manifest; it may be the kind of a controller that schedlint does not know */
public record WorkloadName(String kind, String namespace, String name) implements Comparable<WorkloadName> {
    private static final Comparator<WorkloadName> ORDER = Comparator.comparing(WorkloadName::namespace)
            .thenComparing(WorkloadName::name)
            .thenComparing(WorkloadName::kind);

    public static WorkloadName of(ObjectKey key) {
        return new WorkloadName(key.kind().title(), key.namespace(), key.name());
    }

    @Override
    public int compareTo(WorkloadName other) {
        return ORDER.compare(this, other);
    }

    /** Such as "Deployment shop/web". */
    @Override
    public String toString() {
        return kind + " " + namespace + "/" + name;
    }
}
