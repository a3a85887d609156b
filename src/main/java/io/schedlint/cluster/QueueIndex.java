package io.schedlint.cluster;

import io.schedlint.model.Lazy;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.queue.ClusterQueue;
import io.schedlint.model.queue.LocalQueue;
import io.schedlint.model.queue.QueuedWorkload;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Kueue's objects, indexed so that a review looks only at the Workloads of one queue. */
public final class QueueIndex {
    static final QueueIndex EMPTY =
            new QueueIndex(new Grouping<>(), new Grouping<>(), new Grouping<>(), indexCohorts(ObjectStore.EMPTY));

    /** A pending Workload is under its namespace and LocalQueue, and one with quota under no namespace and its ClusterQueue. */
    private final Grouping<String, QueuedWorkload> byQueue;

    private final Grouping<Owner, QueuedWorkload> byOwner;
    private final Grouping<String, LocalQueue> localQueues;
    private final Lazy<Cohorts> cohorts;

    private QueueIndex(
            Grouping<String, QueuedWorkload> byQueue,
            Grouping<Owner, QueuedWorkload> byOwner,
            Grouping<String, LocalQueue> localQueues,
            Lazy<Cohorts> cohorts) {
        this.localQueues = localQueues;
        this.byQueue = byQueue;
        this.byOwner = byOwner;
        this.cohorts = cohorts;
    }

    public Cohorts cohorts() {
        return cohorts.get();
    }

    public List<LocalQueue> localQueues(ClusterQueue queue) {
        return localQueues.get("", queue.name());
    }

    public List<QueuedWorkload> pendingIn(LocalQueue queue) {
        return byQueue.get(queue.key().namespace(), queue.key().name());
    }

    public List<QueuedWorkload> holdingQuotaOf(ClusterQueue queue) {
        return byQueue.get("", queue.name());
    }

    /** The Workload of a job or a pod; null if it has none. */
    public @Nullable QueuedWorkload ownedBy(String namespace, Owner owner) {
        List<QueuedWorkload> owned = byOwner.get(namespace, owner);
        return owned.isEmpty() ? null : owned.get(owned.size() - 1);
    }

    Draft edit() {
        return new Draft();
    }

    private static Lazy<Cohorts> indexCohorts(ObjectStore objects) {
        ObjectStore sources = objects.only(Cohorts.SOURCES);
        return new Lazy<>(() -> new Cohorts(sources));
    }

    final class Draft {
        private final Grouping<String, QueuedWorkload>.Draft queues = byQueue.edit();
        private final Grouping<Owner, QueuedWorkload>.Draft owners = byOwner.edit();
        private final Grouping<String, LocalQueue>.Draft locals = localQueues.edit();

        void change(LocalQueue queue, boolean add) {
            locals.change("", queue.clusterQueue(), queue, add);
        }

        void change(QueuedWorkload workload, boolean add) {
            String namespace = workload.key().namespace();
            if (workload.reservation() == null) {
                queues.change(namespace, workload.localQueue(), workload, add);
            } else {
                queues.change("", workload.clusterQueue(), workload, add);
            }
            if (workload.owner() != null) {
                owners.change(namespace, workload.owner(), workload, add);
            }
        }

        QueueIndex build(ObjectStore objects, boolean haveQueuesChanged) {
            return haveQueuesChanged || queues.isTouched() || locals.isTouched()
                    ? new QueueIndex(
                            queues.build(),
                            owners.build(),
                            locals.build(),
                            haveQueuesChanged ? indexCohorts(objects) : cohorts)
                    : QueueIndex.this;
        }
    }
}
