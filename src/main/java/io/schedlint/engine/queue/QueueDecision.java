package io.schedlint.engine.queue;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.queue.ClusterQueue;
import io.schedlint.model.queue.Kueue;
import io.schedlint.model.queue.QueuedWorkload;
import io.schedlint.model.queue.ResourceFlavor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What Kueue does with one pod set, before any pod meets the scheduler.
 *
 * @param queue null if it does not exist
 * @param granted the pods that get quota now, beside those that run already
 * @param possible each way in which it could ever be admitted; null if there are too many to list
 * @param ahead how many pending Workloads come before it, if it has to wait
 * @param isChargeCertain false if a Configuration that could not be read may change what is charged
 */
public record QueueDecision(
        State state,
        @Nullable ClusterQueue queue,
        List<QueueObstacle> obstacles,
        List<Grant> granted,
        @Nullable List<Grant> possible,
        Effects effects,
        int ahead,
        boolean isChargeCertain) {

    public enum State {
        /** It gets quota now. An admission check may still be outstanding. */
        ADMITTED,
        /** It is admitted once other workloads are done. */
        WAITS_ITS_TURN,
        /** It is not admitted now, and may not be even when the others are done. */
        WAITS,
        /** Something that it needs is missing or stopped. */
        HELD,
        NEVER,
        UNKNOWN
    }

    /** Some pods of the set, and their flavors. */
    public record Grant(List<ResourceFlavor> flavors, int pods) {}

    /**
     * What admitting it changes.
     *
     * @param admitted its new Workload; null if it takes no more quota
     * @param victims the Workloads that are preempted for it
     */
    public record Effects(@Nullable QueuedWorkload admitted, List<QueuedWorkload> victims) {
        static final Effects NONE = new Effects(null, List.of());

        /** The cluster once the quota is reserved and the victims are gone. */
        public ClusterView on(ClusterView view) {
            if (admitted == null) {
                return view;
            }
            ViewEditor editor = view.edit();
            Map<String, ClusterQueue> queues = new HashMap<>();
            ObjIntConsumer<QueuedWorkload> reserve = (workload, sign) -> {
                ClusterQueue queue = queues.getOrDefault(
                        workload.clusterQueue(),
                        view.find(ObjectKey.of(Kueue.CLUSTER_QUEUE, workload.clusterQueue()), ClusterQueue.class));
                if (queue != null) {
                    queues.put(queue.name(), queue.reserving(workload.usage(), sign));
                }
            };
            for (QueuedWorkload victim : victims) {
                reserve.accept(victim, -1);
                editor.remove(victim.key());
                QueueState.podsOf(view, victim).forEach(pod -> editor.remove(pod.key()));
            }
            Optional.ofNullable(view.find(admitted.key(), QueuedWorkload.class))
                    .ifPresent(replaced -> reserve.accept(replaced, -1));
            reserve.accept(admitted, 1);
            queues.values().forEach(editor::put);
            return editor.put(admitted).build();
        }
    }

    static QueueDecision of(State state, @Nullable ClusterQueue queue, List<QueueObstacle> obstacles) {
        return new QueueDecision(state, queue, obstacles, List.of(), List.of(), Effects.NONE, 0, true);
    }

    public int grantedPods() {
        return granted.stream().mapToInt(Grant::pods).sum();
    }

    QueueDecision with(State other, List<QueueObstacle> more) {
        return new QueueDecision(
                other,
                queue,
                Stream.concat(obstacles.stream(), more.stream()).toList(),
                granted,
                possible,
                effects,
                ahead,
                isChargeCertain);
    }
}
