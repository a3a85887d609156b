package io.schedlint.engine.rollout;

import io.schedlint.model.Kind;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.kinds.RollsOut;
import io.schedlint.engine.placement.Simulation;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Hands a simulation to the controller of the workload's kind. */
public final class Controllers {
    private Controllers() {}

    /** @param replicas ignored for a DaemonSet, which wants the nodes that it targets */
    public static Progress run(Simulation simulation, int replicas, OwnPods own) {
        Workload workload = simulation.admitted().workload();
        simulation.adopt(own.all());
        own.leaving().forEach(simulation::release);
        List<Pod> kept = new ArrayList<>();
        for (Pod pod : own.current()) {
            if (pod.isPlaced()) {
                kept.add(pod);
            } else {
                // It is tried again with the new ones.
                simulation.release(pod);
            }
        }
        List<Pod> old = own.outdated();
        if (!workload.strategy().rolls()) {
            // OnDelete replaces nothing by itself: the question is whether the pods come back when they are deleted.
            old.forEach(simulation::release);
            old = List.of();
        }
        if (workload.kind().equals(Kind.DAEMON_SET)) {
            return new DaemonSetController(simulation).run(kept, old);
        }
        if (workload.kind().equals(Kind.STATEFUL_SET)) {
            return new StatefulSetController(simulation, replicas).run(kept, old);
        }
        return workload.kind().equals(Kind.DEPLOYMENT) && !old.isEmpty()
                ? new RollingUpdate(simulation, replicas).run(kept.size(), old)
                : scale(simulation, replicas, kept.size());
    }

    /** Whether more pods are certain to run, whichever old ones go meanwhile. One that is not replaced where it is lowers a spread's minimum. */
    static boolean surelyReplaces(Simulation simulation, int count, Collection<Pod> old) {
        if (!simulation.surelyTakes(count)) {
            return false;
        }
        if (simulation.admitted().pod().spec().podRules().spread().isEmpty()) {
            return true;
        }
        NodeSet usable = simulation.headroom().usable();
        return old.stream()
                .map(pod -> simulation.view().nodes().number(pod.nodeName()))
                .allMatch(node -> node < 0 || usable.contains(node));
    }

    public static Progress scale(Simulation simulation, int wanted, int kept) {
        long created = simulation.create(Math.max(0, wanted - kept));
        long placed = simulation.placeLast(created);
        return Progress.of(
                wanted, kept + placed, placed < created ? simulation.chain().tally() : null, 0, true);
    }
}
