package io.schedlint.engine.kinds.schema;

import io.schedlint.model.workload.Fields;
import io.schedlint.model.workload.PodSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A template, a selector and a number of replicas. A ReplicationController has the same, and other kinds add to it. */
class ReplicaSetSchema extends KindSchema implements StatusSchema {
    private static final String REPLICAS = "/spec/replicas";
    private static final String OBSERVED = "/status/observedGeneration";
    private static final String PRESENT = "/status/replicas";

    ReplicaSetSchema(ResourceNames names) {
        this(names, "");
    }

    /** @param claims the JSON Pointer of the templates of each replica's own claims */
    ReplicaSetSchema(ResourceNames names, String claims) {
        super(names, new PodSet.Source("", TEMPLATE, REPLICAS, claims));
    }

    @Override
    public boolean hasScale() {
        return true;
    }

    @Override
    public boolean hasSelector() {
        return true;
    }

    @Override
    public List<String> statusFields() {
        return List.of(OBSERVED, PRESENT);
    }

    @Override
    public @Nullable Integer missingPods(Fields document) {
        return document.has(OBSERVED) || document.has(PRESENT)
                ? document.count(REPLICAS, 1) - document.count(PRESENT, 0)
                : null;
    }

    /** A ReplicationController, which is of the core group, may change its selector. */
    @Override
    public List<String> immutableFields() {
        return names().kind().group().isEmpty() ? List.of() : List.of(SELECTOR);
    }
}
