package io.schedlint.engine.kinds.schema;

import io.schedlint.model.workload.Fields;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Implemented by the schemas of the kinds whose status says how many pods they have. */
public interface StatusSchema {
    /** The JSON Pointers that {@link #missingPods} reads of the status. */
    List<String> statusFields();

    /** How many pods are missing according to the status; null if the controller has not written one yet. */
    @Nullable
    Integer missingPods(Fields document);
}
