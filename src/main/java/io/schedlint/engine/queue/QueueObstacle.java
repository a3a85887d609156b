package io.schedlint.engine.queue;

import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.node.Taint;
import io.schedlint.model.queue.AdmissionCheck;
import io.schedlint.model.queue.FlavorResource;
import io.schedlint.model.queue.ResourceFlavor;
import org.jspecify.annotations.Nullable;

/** Something that keeps Kueue from admitting a workload, or keeps schedlint from knowing whether it will. */
public sealed interface QueueObstacle {
    /** @param namedBy the object that names the missing one; null if the workload does */
    record Missing(ObjectKey key, @Nullable ObjectKey namedBy) implements QueueObstacle {}

    /** A queue with a stop policy, an AdmissionCheck that is not active, a deactivated Workload, or a cohort in a cycle. */
    record Inactive(ObjectKey key) implements QueueObstacle {}

    /** Kueue manages jobs that name no queue, and this is one. */
    record NoQueueName() implements QueueObstacle {}

    record NamespaceNotManaged() implements QueueObstacle {}

    record NamespaceNotSelected() implements QueueObstacle {}

    record NotCovered(String resource) implements QueueObstacle {}

    record FlavorTainted(ResourceFlavor flavor, Taint taint) implements QueueObstacle {}

    /** The pod's node selector or node affinity contradicts the flavor's labels. */
    record FlavorNotSelected(ResourceFlavor flavor) implements QueueObstacle {}

    /** @param level the level that the flavor lacks; null if the flavor is only for pods that ask for a topology */
    record FlavorTopologyDiffers(
            ResourceFlavor flavor, @Nullable String level) implements QueueObstacle {}

    /**
     * @param available what the queue could take now, including what it may borrow
     * @param used how much of it the queue's other workloads hold
     */
    record TooLittleQuota(FlavorResource quota, Quantity needed, Quantity nominal, Quantity available, Quantity used)
            implements QueueObstacle {}

    /**
     * @param level the level within which the pods must fit; empty if they may be anywhere
     * @param limit what keeps more pods out: a label that the nodes lack, a taint, or a resource
     */
    record TooLittleRoom(ResourceFlavor flavor, String level, long fitting, int needed, Limit limit, String subject)
            implements QueueObstacle {
        public enum Limit {
            NO_NODES,
            LABEL,
            TAINT,
            SELECTOR,
            RESOURCE
        }
    }

    /** The queue is StrictFIFO, and other workloads are ahead. */
    record StrictOrder() implements QueueObstacle {}

    record PendingCheck(AdmissionCheck check) implements QueueObstacle {}

    /** A rollout needs quota for one more pod before an old one may go. */
    record NoQuotaToSurge() implements QueueObstacle {}

    /** @param feature the label, annotation, field or kind that asks for it */
    record NotModelled(String feature) implements QueueObstacle {}

    /** Versions of Kueue charge differently for these pods, or admission may change them first. */
    record ChargeUnknown() implements QueueObstacle {}

    /** The outcome depends on Kueue's Configuration, which could not be read or does not show the answer. */
    record ConfigurationUnknown() implements QueueObstacle {}
}
