package io.schedlint.engine.rollout;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.engine.kinds.StatefulSetOrdinals;
import io.schedlint.engine.simulation.PodSetPlacement;
import io.schedlint.model.Behaviour;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.storage.Claim;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Creates a StatefulSet's missing pods from the lowest ordinal up, then replaces outdated ones from the highest down to
 * the partition, each after deleting it. With OrderedReady, the first pod that is not ready blocks the rest.
 */
public final class StatefulSetController {

    private final PodSetPlacement placement;
    private final Workload workload;
    private final int wanted;
    private final int first;
    private final Set<Integer> present = new HashSet<>();
    private final SortedMap<Integer, Pod> old = new TreeMap<>(Comparator.reverseOrder());
    private final List<Pod> condemned = new ArrayList<>();
    private int placed;
    private @Nullable Pod firstPending;

    public StatefulSetController(PodSetPlacement placement, int wanted) {
        this.placement = placement;
        this.wanted = wanted;
        workload = placement.admitted().workload();
        first = workload.strategy().firstOrdinal();
    }

    public Progress run(List<Pod> kept, List<Pod> outdated) {
        SortedMap<Integer, List<Claim>> claims = StatefulSetOrdinals.claims(placement.view(), workload, wanted);
        claims.values().forEach(own -> own.forEach(placement::adopt));
        kept.forEach(pod -> sort(pod, false));
        outdated.forEach(pod -> sort(pod, !StatefulSetOrdinals.isBelowPartition(workload, pod)));
        placed = present.size() - old.size();
        // With OrderedReady, surplus ordinals are deleted only once all the desired pods run.
        if (!workload.strategy().ordered() || present.size() == wanted) {
            dismiss();
        }
        if (old.isEmpty()
                && condemned.isEmpty()
                && workload.template().claims().isEmpty()
                && !placement.admitted().hasPerReplicaRules()) {
            return Controllers.scale(placement, wanted, placed);
        }
        Pod blocker = old.values().stream()
                .filter(pod -> workload.strategy().ordered() && !pod.isPlaced())
                .reduce((higher, lower) -> lower)
                .orElse(null);
        if (blocker != null) {
            return new Progress(wanted, wanted, placed, null, old.size(), true, blocker, NodeSet.NONE);
        }
        // Pods below the partition may leave a spread so uneven that the order of the others matters.
        boolean isOrderAtStake = workload.strategy().partition() > 0
                && !old.isEmpty()
                && !workload.template().spec().podRules().spread().isEmpty();
        if (!isOrderAtStake && Controllers.surelyReplaces(placement, wanted - placed, old.values())) {
            return Progress.complete(wanted);
        }
        if (createMissing(claims.keySet())) {
            dismiss();
            replaceOutdated();
        }
        if (firstPending != null) {
            placement.prepare(firstPending);
        }
        return Progress.of(
                wanted,
                placed,
                firstPending == null ? null : placement.chain().fitError(),
                old.size() + condemned.size(),
                true);
    }

    private void sort(Pod pod, boolean isToBeReplaced) {
        int ordinal = StatefulSetOrdinals.ordinal(workload, pod);
        if (!StatefulSetOrdinals.isWanted(workload, ordinal, wanted)) {
            condemned.add(pod);
        } else if (present.add(ordinal) && isToBeReplaced) {
            old.put(ordinal, pod);
        }
    }

    private void dismiss() {
        condemned.forEach(placement::release);
        condemned.clear();
    }

    private void replaceOutdated() {
        boolean inBatches = placement.view().has(Behaviour.STATEFUL_SETS_HAVE_MAX_UNAVAILABLE);
        long batch =
                inBatches ? Math.max(1, workload.strategy().maxUnavailable().roundedDown(wanted)) : 1;
        boolean allStarted = true;
        while (allStarted && !old.isEmpty()) {
            List<Integer> ordinals = old.keySet().stream().limit(batch).sorted().toList();
            ordinals.forEach(ordinal -> placement.release(Objects.requireNonNull(old.remove(ordinal))));
            allStarted = ordinals.stream().allMatch(this::start);
        }
    }

    private boolean createMissing(Set<Integer> withClaims) {
        boolean allStarted = true;
        for (int index = 0; index < wanted; index++) {
            int ordinal = first + index;
            if (!present.contains(ordinal) && !start(ordinal)) {
                allStarted = false;
                // The next replica fails in the same way, unless this one has its own claim or label.
                if (workload.strategy().ordered()
                        || !(withClaims.contains(ordinal)
                                || placement.admitted().hasPerReplicaRules())) {
                    break;
                }
            }
        }
        return allStarted;
    }

    private boolean start(int ordinal) {
        Pod replica = placement.admitted().replica(ordinal);
        if (!placement.create(replica)) {
            return false;
        }
        if (placement.place(replica)) {
            placed++;
            return true;
        }
        firstPending = firstPending == null ? replica : firstPending;
        return false;
    }
}
