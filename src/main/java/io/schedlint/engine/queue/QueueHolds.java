package io.schedlint.engine.queue;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.queue.AdmissionCheck;
import io.schedlint.model.queue.ClusterQueue;
import io.schedlint.model.queue.Kueue;
import io.schedlint.model.queue.ResourceFlavor;
import io.schedlint.model.queue.Topology;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds what holds a workload until an object is created or started, whatever the workload asks for. */
final class QueueHolds {
    private QueueHolds() {}

    /** The obstacles that make a whole ClusterQueue inactive. */
    static List<QueueObstacle> of(ClusterView view, ClusterQueue queue) {
        List<QueueObstacle> holds = new ArrayList<>();
        if (queue.isStopped()) {
            holds.add(new QueueObstacle.Inactive(queue.key()));
        }
        if (view.queues().cohorts().root(queue) == null) {
            holds.add(new QueueObstacle.Inactive(ObjectKey.of(Kueue.COHORT, queue.cohort())));
        }
        for (String name : queue.flavorNames()) {
            ResourceFlavor flavor =
                    find(view, ObjectKey.of(Kueue.RESOURCE_FLAVOR, name), ResourceFlavor.class, queue.key(), holds);
            if (flavor != null && !flavor.topology().isEmpty()) {
                find(view, ObjectKey.of(Kueue.TOPOLOGY, flavor.topology()), Topology.class, flavor.key(), holds);
            }
        }
        for (ClusterQueue.CheckRule rule : queue.admissionChecks()) {
            AdmissionCheck check = find(
                    view, ObjectKey.of(Kueue.ADMISSION_CHECK, rule.name()), AdmissionCheck.class, queue.key(), holds);
            if (check != null && !check.isActive()) {
                holds.add(new QueueObstacle.Inactive(check.key()));
            }
        }
        return holds;
    }

    /** Adds a hold if the object does not exist. */
    static <T extends ClusterObject> @Nullable T find(
            ClusterView view, ObjectKey key, Class<T> type, @Nullable ObjectKey namedBy, List<QueueObstacle> holds) {
        T found = view.find(key, type);
        if (found == null) {
            holds.add(new QueueObstacle.Missing(key, namedBy));
        }
        return found;
    }
}
