package io.schedlint.model.result;

import io.schedlint.model.workload.PatchOperation;
import java.util.List;

/**
 * A change that was checked to make the workload schedulable, at once or on nodes that a known pool would add.
 *
 * @param patch against the document as written; empty for a change to the cluster
 */
public record Fix(String description, Rank rank, List<PatchOperation> patch) {
    /** Ordered from the fix that best keeps the author's intent to the one that keeps it least. */
    public enum Rank {
        REPAIR,
        SUPPLY,
        CONCESSION,
        CLUSTER
    }
}
