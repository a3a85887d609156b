package io.schedlint.engine.rollout;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.engine.placement.Simulation;
import io.schedlint.filter.Tally;
import io.schedlint.model.Requirement;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Puts one pod on each node that a DaemonSet targets. With a surge, the new pod must fit beside the old one. */
public final class DaemonSetController {
    private final Simulation simulation;
    private final NodeTable nodes;

    public DaemonSetController(Simulation simulation) {
        this.simulation = simulation;
        nodes = simulation.view().nodes();
    }

    public static NodeSet targets(NodeTable nodes, NodeRules rules) {
        NodeSet targets = nodes.selectedBy(rules).minus(nodes.taintedFor(rules));
        if (!rules.nodeName().isEmpty()) {
            targets = targets.within(nodes.matchingName(Requirement.equal("", rules.nodeName())));
        }
        return targets;
    }

    public Progress run(List<Pod> kept, List<Pod> outdated) {
        NodeSet targets = targets(nodes, simulation.admitted().targeting());
        int wanted = targets.size();
        Set<String> served = kept.stream().map(Pod::nodeName).collect(Collectors.toSet());
        NodeSet waiting =
                targets.where(node -> !served.contains(nodes.node(node).name()));
        int placed = wanted - waiting.size();
        boolean surges = simulation.admitted().workload().strategy().surges();
        Map<Integer, Pod> old = new HashMap<>();
        for (Pod pod : outdated) {
            int node = nodes.number(pod.nodeName());
            if (!surges || !pod.ready() || node < 0 || !waiting.contains(node) || old.putIfAbsent(node, pod) != null) {
                simulation.release(pod);
            }
        }
        BitSet missed = new BitSet();
        Tally pending = null;
        for (int node = waiting.first(); node >= 0; node = waiting.next(node + 1)) {
            boolean isCreated = simulation.create(1) == 1;
            if (isCreated && simulation.placeOn(node)) {
                placed++;
                Optional.ofNullable(old.remove(node)).ifPresent(simulation::release);
            } else if (isCreated || !simulation.chain().admits(node)) {
                missed.set(node);
                pending = pending == null && isCreated ? simulation.chain().tally(NodeSet.of(node)) : pending;
            }
        }
        return new Progress(wanted, placed, pending, old.size(), placed > 0, null, NodeSet.copyOf(missed));
    }
}
