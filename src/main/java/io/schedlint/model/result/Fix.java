package io.schedlint.model.result;

import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.PatchOperation;
import java.util.List;
import java.util.Map;

/**
 * A change that was checked to make the workload schedulable, at once or on nodes that a known pool would add.
 *
 * @param patch against the document as written; empty for a change to the cluster
 * @param followUp what a live workload needs after the patch
 */
public record Fix(String description, Rank rank, List<PatchOperation> patch, FollowUp followUp) {
    /** Ordered from the fix that best keeps the author's intent to the one that keeps it least. */
    public enum Rank {
        REPAIR,
        SUPPLY,
        CONCESSION,
        CLUSTER
    }

    /**
     * @param deletedPods the names of the workload's pods to delete
     * @param deletedFirst those of them that its ReplicaSet must be told to choose, before the patch
     * @param retried the labels of the unscheduled pods to delete once those are gone; empty if there is no need
     * @param backingOff the objects to touch then, so that their controller does not wait for its next retry
     * @param afterRollout a patch that restores the strategy once the rollout has finished
     */
    public record FollowUp(
            List<String> deletedPods,
            List<String> deletedFirst,
            Map<String, String> retried,
            List<ObjectKey> backingOff,
            List<PatchOperation> afterRollout) {
        public static final FollowUp NONE = new FollowUp(List.of(), List.of(), Map.of(), List.of(), List.of());
    }

    public Fix(String description, Rank rank, List<PatchOperation> patch) {
        this(description, rank, patch, FollowUp.NONE);
    }
}
