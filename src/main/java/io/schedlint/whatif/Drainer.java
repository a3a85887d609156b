package io.schedlint.whatif;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.simulation.NodePicker;
import io.schedlint.engine.simulation.PodAssignments.Assignment;
import io.schedlint.engine.simulation.Simulation;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Drains nodes one after another in a simulation, fast enough for thousands of nodes. It handles only the simple case,
 * in which every pod is recreated and fits without preemption.
 */
public final class Drainer {
    private final Simulation simulation;
    private final NodePicker.Strategy strategy;
    private final Function<Pod, @Nullable Pod> replacement;

    /** @param replacement returns the pod that replaces an evicted one, or null if that takes the full engine */
    public Drainer(ClusterView view, NodePicker.Strategy strategy, Function<Pod, @Nullable Pod> replacement) {
        simulation = new Simulation(view);
        this.strategy = strategy;
        this.replacement = replacement;
    }

    public Simulation simulation() {
        return simulation;
    }

    public List<Pod> evictedFrom(int node) {
        return simulation.podsOn(node).stream()
                .map(Assignment::pod)
                .filter(Pod::isEvictedByDrain)
                .toList();
    }

    /** Moves all of a node's pods and leaves it cordoned, or else changes nothing. Pods without an owner are dropped. */
    public boolean drain(int node) {
        return simulation.attempt(() -> evict(node).stream().allMatch(evicted -> settles(evicted, strategy)));
    }

    /** Returns the pods that would fit on no other node if this node were lost. The simulation is left unchanged. */
    public List<Pod> strandedByLossOf(int node) {
        List<Pod> stranded = new ArrayList<>();
        simulation.attempt(() -> {
            for (Assignment evicted : evict(node)) {
                if (!settles(evicted, NodePicker.Strategy.LEAST_ALLOCATED)) {
                    stranded.add(evicted.pod());
                }
            }
            return false;
        });
        return stranded;
    }

    /** Uncordons a drained node that the pod fits on, and returns its number, or -1 if there is none. */
    public int uncordonFor(Pod pod) {
        Pod next = replacement.apply(pod);
        int node = next == null
                ? -1
                : simulation.cordoned().stream()
                        .filter(simulation.admitting(next))
                        .findFirst()
                        .orElse(-1);
        if (node >= 0) {
            simulation.uncordon(node);
        }
        return node;
    }

    private List<Assignment> evict(int node) {
        List<Assignment> leaving = simulation.podsOn(node).stream()
                .filter(each -> each.pod().isEvictedByDrain() || each.pod().terminating())
                .sorted(Comparator.comparing(each -> each.pod().spec(), PodSpec.SCHEDULING_ORDER))
                .toList();
        simulation.cordon(node);
        leaving.forEach(simulation::evict);
        return leaving;
    }

    private boolean settles(Assignment evicted, NodePicker.Strategy preferred) {
        if (evicted.pod().terminating() || evicted.pod().owner() == null) {
            return true;
        }
        Pod next = replacement.apply(evicted.pod());
        return next != null && simulation.reschedule(evicted, next, preferred);
    }
}
