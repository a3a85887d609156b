package io.schedlint.engine.queue;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.queue.ClusterQueue;
import io.schedlint.model.queue.Kueue;
import io.schedlint.model.queue.QueuedWorkload;
import io.schedlint.model.workload.Workload;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The quota and the room in topologies that are free, while one workload's admission is simulated. */
final class QueueState {
    final ClusterView view;
    final ClusterQueue queue;
    final CohortLedger ledger;
    /** Null if the room on nodes is disregarded. */
    final @Nullable TopologyRoom room;

    private final Set<ObjectKey> released = new HashSet<>();

    /** @param view the idle view for a state in which no quota is in use */
    QueueState(ClusterView view, ClusterQueue queue, boolean countsRoom) {
        this.view = view;
        this.queue = queue;
        ledger = new CohortLedger(view.queues().cohorts(), view.isIdle());
        room = countsRoom ? new TopologyRoom(view) : null;
    }

    boolean isReleased(QueuedWorkload workload) {
        return released.contains(workload.key());
    }

    void release(QueuedWorkload workload) {
        released.add(workload.key());
        change(workload, -1);
    }

    void restore(QueuedWorkload workload) {
        released.remove(workload.key());
        change(workload, 1);
    }

    private void change(QueuedWorkload workload, int sign) {
        ClusterQueue holder = view.find(ObjectKey.of(Kueue.CLUSTER_QUEUE, workload.clusterQueue()), ClusterQueue.class);
        if (holder != null && view.queues().cohorts().root(holder) != null) {
            ledger.change(holder, workload.usage(), sign);
        }
        if (room != null) {
            podsOf(view, workload).forEach(pod -> room.free(pod, -sign));
        }
    }

    static List<Pod> podsOf(ClusterView view, QueuedWorkload workload) {
        Owner owner = workload.owner();
        if (owner == null) {
            return List.of();
        }
        String namespace = workload.key().namespace();
        if (owner.kind().equals(Kind.POD.title())) {
            return Stream.ofNullable(view.find(new ObjectKey(Kind.POD, namespace, owner.name()), Pod.class))
                    .toList();
        }
        Workload job = view.controller(namespace, owner);
        return job == null
                ? view.pods().ownedBy(namespace, owner)
                : job.bySet().stream()
                        .flatMap(set -> OwnPods.of(view, set).all().stream())
                        .distinct()
                        .toList();
    }
}
