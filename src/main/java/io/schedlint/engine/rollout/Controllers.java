package io.schedlint.engine.rollout;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.simulation.PodSetPlacement;
import io.schedlint.model.Kind;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Runs the simulated controller for the workload's kind. */
public final class Controllers {
    private Controllers() {}

    /** @param replicas ignored for a DaemonSet, which wants the nodes that it targets */
    public static Progress run(PodSetPlacement placement, int replicas, OwnPods own) {
        Workload workload = placement.admitted().workload();
        List<Pod> kept = keep(placement, own);
        List<Pod> old = own.outdated();
        if (!workload.strategy().rolls()) {
            // OnDelete replaces nothing by itself: the question is whether the pods come back when they are deleted.
            old.forEach(placement::release);
            old = List.of();
        }
        if (workload.kind().equals(Kind.DAEMON_SET)) {
            return new DaemonSetController(placement).run(kept, old);
        }
        if (workload.kind().equals(Kind.STATEFUL_SET)) {
            return new StatefulSetController(placement, replicas).run(kept, old);
        }
        return workload.kind().equals(Kind.DEPLOYMENT) && !old.isEmpty()
                ? new RollingUpdate(placement, replicas).run(kept.size(), old)
                : scale(placement, replicas, kept.size());
    }

    /** Registers the workload's pods, and returns the up-to-date ones that stay on their nodes. */
    static List<Pod> keep(PodSetPlacement placement, OwnPods own) {
        placement.adopt(own.all());
        own.leaving().forEach(placement::release);
        List<Pod> kept = new ArrayList<>();
        for (Pod pod : own.current()) {
            if (pod.isPlaced()) {
                kept.add(pod);
            } else {
                // A Pending pod is scheduled again along with the new ones.
                placement.release(pod);
            }
        }
        return kept;
    }

    /** Whether this many more pods are sure to run, even if deleting old ones lowers a spread's minimum. */
    static boolean surelyReplaces(PodSetPlacement placement, int count, Collection<Pod> old) {
        if (!placement.isSureToSchedule(count)) {
            return false;
        }
        if (placement.admitted().pod().spec().podRules().spread().isEmpty()) {
            return true;
        }
        NodeSet usable = placement.headroom().usable();
        return old.stream()
                .map(pod -> placement.view().nodes().number(pod.nodeName()))
                .allMatch(node -> node < 0 || usable.contains(node));
    }

    public static Progress scale(PodSetPlacement placement, int wanted, int kept) {
        long created = placement.create(Math.max(0, wanted - kept));
        long placed = placement.placeLast(created);
        return Progress.of(
                wanted, kept + placed, placed < created ? placement.chain().fitError() : null, 0, true);
    }
}
