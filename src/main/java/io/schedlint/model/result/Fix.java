package io.schedlint.model.result;

import io.schedlint.model.workload.PatchOperation;
import java.util.List;

/**
 * A change after which the engine found the workload schedulable, at once or on nodes that a known pool would add.
 *
 * @param patch against the document as written; empty for a change to the cluster
 */
public record Fix(String description, Rank rank, List<PatchOperation> patch) {
    /** From the best keeper of the author's intent to the worst. */
    public enum Rank {
        REPAIR,
        SUPPLY,
        CONCESSION,
        CLUSTER
    }
}
