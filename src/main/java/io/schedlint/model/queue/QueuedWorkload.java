package io.schedlint.model.queue;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Owner;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Kueue's Workload object for a job or a pod that has not finished.
 *
 * @param reservation null while it is pending
 */
public record QueuedWorkload(
        ObjectKey key,
        @Nullable Owner owner,
        String localQueue,
        int priority,
        Instant created,
        boolean isActive,
        @Nullable Reservation reservation)
        implements ClusterObject {

    /**
     * The quota that it holds.
     *
     * @param usage in thousandths, like a {@link Quantity}
     * @param isAdmitted false while an admission check is outstanding
     */
    public record Reservation(
            String clusterQueue, List<PodSetFlavors> podSets, Map<FlavorResource, Long> usage, boolean isAdmitted) {}

    public record PodSetFlavors(String name, int count, List<String> flavors) {}

    public Map<FlavorResource, Long> usage() {
        return reservation == null ? Map.of() : reservation.usage();
    }

    /** Empty while it is pending. */
    public String clusterQueue() {
        return reservation == null ? "" : reservation.clusterQueue();
    }
}
