package io.schedlint.capacity;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.Cohorts;
import io.schedlint.engine.queue.CohortLedger;
import io.schedlint.model.Quantity;
import io.schedlint.model.queue.ClusterQueue;
import io.schedlint.model.queue.FlavorResource;
import io.schedlint.model.queue.Kueue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/**
 * How much of one ClusterQueue's quota is reserved.
 *
 * @param cohort empty if it has none
 * @param admitted how many Workloads hold quota in it
 * @param pending how many wait in it
 */
public record QueueUsage(
        String name, String cohort, boolean isStopped, int admitted, int pending, List<FlavorUsage> flavors) {
    public static final Comparator<QueueUsage> MOST_PENDING_FIRST = Comparator.comparingInt(queue -> -queue.pending());

    /** A resource's total is the nominal quota. More than that is taken while the queue borrows, and free includes what it could borrow. */
    public record FlavorUsage(String name, List<Usage> resources) {}

    /** The ClusterQueues that the namespaces have a LocalQueue for, and those that no namespace has one for. */
    public static List<QueueUsage> of(ClusterView view, Predicate<String> namespaces) {
        return view.list(Kueue.CLUSTER_QUEUE, ClusterQueue.class).stream()
                .filter(queue -> view.queues().localQueues(queue).isEmpty()
                        || view.queues().localQueues(queue).stream()
                                .anyMatch(local -> namespaces.test(local.key().namespace())))
                .map(queue -> of(view, queue))
                .toList();
    }

    private static QueueUsage of(ClusterView view, ClusterQueue queue) {
        Cohorts cohorts = view.queues().cohorts();
        CohortLedger ledger = new CohortLedger(cohorts, false);
        List<FlavorUsage> flavors = new ArrayList<>();
        for (String flavor : queue.flavorNames()) {
            List<Usage> resources = new ArrayList<>();
            queue.quotaOf(flavor).nominal().amounts().forEach((resource, nominal) -> {
                FlavorResource quota = new FlavorResource(flavor, resource);
                long free = cohorts.root(queue) == null ? 0 : Math.max(0, ledger.available(queue, quota));
                resources.add(new Usage(
                        resource,
                        nominal,
                        new Quantity(queue.reserved(quota), nominal.binary()),
                        new Quantity(free, nominal.binary()),
                        null));
            });
            flavors.add(new FlavorUsage(flavor, resources));
        }
        return new QueueUsage(
                queue.name(),
                queue.cohort(),
                queue.isStopped(),
                view.queues().holdingQuotaOf(queue).size(),
                queue.pendingWorkloads(),
                flavors);
    }
}
