package io.schedlint.engine.rollout;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.simulation.PodSetPlacement;
import io.schedlint.filter.FitError;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.Strategy;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts one pod on each node that a DaemonSet targets. With a surge, the new pod must fit beside the old one. */
public final class DaemonSetController {
    private final PodSetPlacement placement;
    private final NodeTable nodes;
    private boolean wasRefused;

    public DaemonSetController(PodSetPlacement placement) {
        this.placement = placement;
        nodes = placement.view().nodes();
    }

    /**
     * Nodes without a ready pod must get their new pods while the ready old pods still run. The rollout does not start if
     * the API server refuses one of those, or if the Pending ones use up maxUnavailable. Returns null if it starts.
     */
    public @Nullable Progress stoppedByMissingPods(OwnPods own) {
        Strategy strategy = placement.admitted().workload().strategy();
        NodeSet targets = nodes.targetedBy(placement.admitted().targeting());
        Map<Boolean, List<Pod>> stays =
                own.outdated().stream().collect(Collectors.partitioningBy(pod -> isReadyOn(targets, pod)));
        List<Pod> ready = stays.getOrDefault(true, List.of());
        if (ready.isEmpty() || !strategy.rolls() || strategy.surges()) {
            return null;
        }
        List<Pod> staying = new ArrayList<>(ready);
        staying.addAll(Controllers.keep(placement, own));
        Progress beside = run(staying, stays.getOrDefault(false, List.of()));
        long allowance = Math.max(1, strategy.maxUnavailable().roundedUp(beside.wanted()));
        // Which nodes come first is a matter of chance, so this proves nothing.
        return !wasRefused && beside.wanted() - beside.placed() < allowance
                ? null
                : new Progress(
                        beside.wanted(),
                        0,
                        Math.max(0, beside.placed() - ready.size()),
                        beside.pending(),
                        ready.size(),
                        true,
                        null,
                        beside.missedNodes());
    }

    private boolean isReadyOn(NodeSet targets, Pod pod) {
        int node = nodes.number(pod.nodeName());
        return pod.ready() && node >= 0 && targets.contains(node);
    }

    public Progress run(List<Pod> kept, List<Pod> outdated) {
        NodeSet targets = nodes.targetedBy(placement.admitted().targeting());
        int wanted = targets.size();
        Set<String> served = kept.stream().map(Pod::nodeName).collect(Collectors.toSet());
        NodeSet waiting =
                targets.where(node -> !served.contains(nodes.node(node).name()));
        int placed = wanted - waiting.size();
        Strategy strategy = placement.admitted().workload().strategy();
        boolean surges = strategy.surges();
        Set<Integer> replaced = new HashSet<>();
        Map<Integer, Pod> old = new HashMap<>();
        for (Pod pod : outdated) {
            int node = nodes.number(pod.nodeName());
            if (pod.ready() && node >= 0 && waiting.contains(node)) {
                replaced.add(node);
            }
            if (!surges || !pod.ready() || node < 0 || !waiting.contains(node) || old.putIfAbsent(node, pod) != null) {
                placement.release(pod);
            }
        }
        BitSet missed = new BitSet();
        BitSet updated = new BitSet();
        FitError pending = null;
        boolean isStarved = false;
        for (int node = waiting.first(); node >= 0; node = waiting.next(node + 1)) {
            boolean isCreated = placement.create(1) == 1;
            wasRefused |= !isCreated;
            if (isCreated && placement.placeOn(node)) {
                placed++;
                updated.set(node);
                Optional.ofNullable(old.remove(node)).ifPresent(placement::release);
            } else if (isCreated || !placement.chain().admits(node)) {
                missed.set(node);
                pending = pending == null && isCreated ? placement.chain().fitError(NodeSet.of(node)) : pending;
            } else {
                isStarved = true;
            }
        }
        // Nodes are updated in no fixed order, so failing ones may come first and use up maxUnavailable or maxSurge.
        long failed = missed.stream().filter(replaced::contains).count();
        long allowance = Math.max(1, (surges ? strategy.maxSurge() : strategy.maxUnavailable()).roundedUp(wanted));
        int unreached = failed < allowance
                ? 0
                : (int) replaced.stream().filter(updated::get).count();
        // A pod that cannot run may have taken the quota of one that could.
        boolean hadChoices = placed > 0 || (isStarved && pending != null);
        return new Progress(
                wanted, 0, placed - unreached, pending, old.size(), hadChoices, null, NodeSet.copyOf(missed));
    }
}
