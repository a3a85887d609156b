package io.schedlint.model.workload;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A workload's document as it was written, so that a fix is checked with exactly the patch that is offered. */
public interface Manifest {
    /** The text, number, list or map at a JSON Pointer, an operator's defaults included; null where it is absent or null. */
    @Nullable
    Object at(String pointer);

    /** Whether the field is written in the document, and not just defaulted. */
    boolean has(String pointer);

    /** The workload that the patched document describes; null if the patch does not apply or leaves it invalid. */
    @Nullable
    Workload patched(List<PatchOperation> patch);

    /** The typos in one pod set. Only files have any, because the API server drops unknown fields. */
    List<Typo> typos(PodSet.Source source);

    default ImmutableParts immutableParts() {
        return ImmutableParts.UNKNOWN;
    }

    /** The size of the document if it is kept in memory for long; otherwise zero. */
    default int bytes() {
        return 0;
    }
}
