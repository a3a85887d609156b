package io.schedlint.engine.queue;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.kinds.QueueIntegration;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.queue.Kueue;
import io.schedlint.model.queue.QueuedWorkload;
import io.schedlint.model.queue.ResourceFlavor;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The Workloads that Kueue has already made for a pod set.
 *
 * @param whole the Workload of an object that is queued as a whole; null if it has none
 * @param kept those that hold quota and will keep it
 * @param replaced those that are pending, or whose quota will be given back
 * @param running how many of the wanted pods need no more quota
 */
record OwnWorkloads(
        @Nullable QueuedWorkload whole,
        List<QueuedWorkload> kept,
        List<QueuedWorkload> replaced,
        int running,
        boolean isWhole) {

    static OwnWorkloads of(ClusterView view, Workload workload, QueueMembership membership, int wanted, OwnPods own) {
        if (membership.unit() == QueueIntegration.Unit.WHOLE) {
            QueuedWorkload whole = view.queues().ownedBy(workload.namespace(), workload.asOwner());
            QueuedWorkload.PodSetFlavors held = whole == null ? null : podSetOf(whole, workload);
            // Kueue queues a job again when it asks for more pods.
            boolean stays = held != null
                    && (held.count() >= wanted || workload.queueRequest().minCount() != null);
            List<QueuedWorkload> all = Stream.ofNullable(whole).toList();
            return stays
                    ? new OwnWorkloads(whole, all, List.of(), wanted, true)
                    : new OwnWorkloads(whole, List.of(), all, 0, true);
        }
        Set<Pod> running =
                own.current().stream().filter(Pod::isPlaced).limit(wanted).collect(Collectors.toSet());
        List<QueuedWorkload> kept = new ArrayList<>();
        List<QueuedWorkload> replaced = new ArrayList<>();
        for (Pod pod : own.all()) {
            QueuedWorkload ofPod = view.queues().ownedBy(pod.namespace(), new Owner(Kind.POD.title(), pod.name()));
            if (ofPod != null) {
                (running.contains(pod) ? kept : replaced).add(ofPod);
            }
        }
        return new OwnWorkloads(null, kept, replaced, running.size(), false);
    }

    /** Kueue names the only pod set "main", and writes the names of several in lower case. */
    private static QueuedWorkload.@Nullable PodSetFlavors podSetOf(QueuedWorkload whole, Workload set) {
        if (whole.reservation() == null) {
            return null;
        }
        List<QueuedWorkload.PodSetFlavors> held = whole.reservation().podSets();
        return held.size() == 1 && set.allPodSets().size() == 1
                ? held.get(0)
                : held.stream()
                        .filter(each ->
                                each.name().equalsIgnoreCase(set.source().name()))
                        .findFirst()
                        .orElse(new QueuedWorkload.PodSetFlavors("", Integer.MAX_VALUE, List.of()));
    }

    boolean runsInFull(int wanted) {
        return running >= wanted;
    }

    boolean havePassedChecks() {
        return kept.stream()
                .allMatch(
                        each -> each.reservation() != null && each.reservation().isAdmitted());
    }

    /** For a set that {@link #runsInFull}. */
    List<QueueDecision.Grant> granted(ClusterView view, Workload set, int wanted) {
        QueuedWorkload.PodSetFlavors held = kept.isEmpty() ? null : podSetOf(kept.get(0), set);
        List<ResourceFlavor> flavors = held == null
                ? List.of()
                : held.flavors().stream()
                        .map(name -> view.find(ObjectKey.of(Kueue.RESOURCE_FLAVOR, name), ResourceFlavor.class))
                        .filter(Objects::nonNull)
                        .toList();
        return List.of(new QueueDecision.Grant(
                flavors, !isWhole ? 0 : held == null ? wanted : Math.min(wanted, held.count())));
    }
}
