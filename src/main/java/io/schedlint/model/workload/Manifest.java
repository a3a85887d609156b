package io.schedlint.model.workload;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A workload's document as it was written, so that a fix is proved on the very patch that is offered. */
public interface Manifest {
    /** The text, number, list or map at a JSON Pointer, an operator's defaults included; null where it is absent or null. */
    @Nullable
    Object at(String pointer);

    /** Whether the field is really written. */
    boolean has(String pointer);

    /** The workload that the patched document describes; null if the patch does not apply or leaves it invalid. */
    @Nullable
    Workload patched(List<PatchOperation> patch);

    /** Those that concern one of its pod sets. Only a file has any: the API server drops them. */
    List<Typo> typos(PodSet.Source source);

    /** The size of a document that is kept for long; zero for any other. */
    default int bytes() {
        return 0;
    }
}
