package io.schedlint.engine;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.kinds.StatefulSetOrdinals;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.engine.simulation.PodSetPlacement;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.device.DeviceClaim;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.Revision;
import io.schedlint.model.workload.Workload;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.stream.Collectors;

/** Gives a stored workload's new pods the names and the owner by which its controller finds them the next time. */
final class ReplacementPods {
    private ReplacementPods() {}

    /**
     * A simulation always generates the same pod names and creates no ReplicaSet. This gives the new pods the names of
     * the deleted ones and the owner by which they are found, and updates their ResourceClaims to match.
     */
    static ClusterView viewAfter(Attempt attempt) {
        PodSetPlacement placement = attempt.placement();
        Workload controller = placement.admitted().workload();
        ClusterView view = placement.view();
        List<Pod> inFlight = placement.inFlight();
        if (controller.isBarePod() || inFlight.isEmpty()) {
            return placement.result();
        }
        Queue<String> vacant = OwnPods.of(view, controller).all().stream()
                .filter(placement::isGone)
                .map(Pod::name)
                .collect(Collectors.toCollection(ArrayDeque::new));
        Owner owner = ownerOfNewPods(view, controller);
        ViewEditor editor = placement.changes();
        Map<Pod, String> names = new LinkedHashMap<>();
        int serial = 0;
        for (Pod pod : inFlight) {
            if (StatefulSetOrdinals.ordinal(controller, pod) < 0) {
                String name = vacant.poll();
                while (name == null) {
                    Pod named = pod.named(pod.name() + "." + serial++);
                    name = view.find(named.key(), Pod.class) == null ? named.name() : null;
                }
                editor.remove(pod.key());
                pod.ephemeralClaims().forEach(editor::remove);
                editor.put(pod.named(name).ownedBy(owner));
                names.put(pod, name);
            }
        }
        return placement.chain().devices().isActive() ? withClaimsRenamed(editor.build(), names) : editor.build();
    }

    private static ClusterView withClaimsRenamed(ClusterView view, Map<Pod, String> names) {
        Map<ObjectKey, DeviceClaim> claims = new HashMap<>();
        names.forEach((pod, name) -> view.devices()
                .allocations()
                .of(pod)
                .forEach(claim -> claims.put(
                        claim.key(), claims.getOrDefault(claim.key(), claim).renaming(pod.name(), name))));
        ViewEditor editor = view.edit();
        claims.keySet().forEach(editor::remove);
        claims.values().forEach(editor::put);
        return editor.build();
    }

    private static Owner ownerOfNewPods(ClusterView view, Workload controller) {
        if (WorkloadKinds.of(controller).child() == null) {
            return controller.asOwner();
        }
        Revision revision = controller.template().revision();
        return view.ownedBy(controller).stream()
                .max(Comparator.comparing(
                                (Workload set) -> revision.keeps(set.template().revision()))
                        .thenComparing(set -> Objects.requireNonNullElse(set.replicas(), 1)))
                .orElse(controller)
                .asOwner();
    }
}
