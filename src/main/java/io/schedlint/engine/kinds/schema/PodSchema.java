package io.schedlint.engine.kinds.schema;

import io.schedlint.model.Kind;
import io.schedlint.model.workload.Fields;
import io.schedlint.model.workload.PodSet;

/** A pod is its own template. */
final class PodSchema extends KindSchema {
    PodSchema() {
        super(new ResourceNames(Kind.POD, "pods", "po"), PodSet.Source.BARE_POD);
    }

    @Override
    public Integer replicas(Fields document, PodSet.Source source) {
        return 1;
    }

    @Override
    public boolean hasImmutableTemplate() {
        return true;
    }
}
