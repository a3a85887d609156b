package io.schedlint.engine.scaleup;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.NodeCopy;
import io.schedlint.cluster.autoscaling.Machine;
import io.schedlint.cluster.autoscaling.NodeLabels;
import io.schedlint.engine.simulation.NodeSupply;
import io.schedlint.model.Labels;
import io.schedlint.model.Resources;
import io.schedlint.model.node.Node;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A node that an autoscaler is filling with Pending pods. Its machine is chosen only when the batch is complete. */
final class PlannedNode {
    final String name;
    final Choice.Nodes choice;

    /** Its value for each topology key that it has. */
    final Map<String, String> domains;

    long pods;

    PlannedNode(String name, Choice.Nodes choice, Map<String, String> domains) {
        this.name = name;
        this.choice = choice;
        this.domains = domains;
    }

    /** The cheapest that holds its pods. */
    Machine machine() {
        return choice.fits().stream()
                .filter(fit -> fit.pods() >= pods)
                .findFirst()
                .orElseThrow()
                .machine();
    }

    NodeSupply.NewNode launch(ClusterView view) {
        Machine machine = machine();
        GrowingPool pool = choice.pool();
        Set<String> keys = new HashSet<>(choice.keys());
        keys.addAll(domains.keySet());
        Map<String, String> labels = new HashMap<>(pool.labels(machine, choice.labels(), keys));
        labels.put(Labels.HOSTNAME, name);
        labels.replaceAll((key, value) -> value.equals(NodeLabels.NEW_NAME) ? name : value);
        List<Taint> taints = pool.template().taints().stream()
                .filter(taint -> pool.requiresToleration(taint, view))
                .toList();
        Node node = new Node(name, labels, taints, false, machine.allocatable(), Resources.NONE, "", "", null);
        // Karpenter also leaves room for DaemonSets that turn out not to select the node.
        List<Pod> running = choice.daemonSetPods().stream()
                .filter(pod -> selects(pod.spec().nodeRules(), node))
                .toList();
        return new NodeSupply.NewNode(new NodeCopy(node, machine.model()), running);
    }

    private static boolean selects(NodeRules rules, Node node) {
        return node.labels().entrySet().containsAll(rules.nodeSelector().entrySet())
                && (rules.affinity().isEmpty()
                        || rules.affinity().stream().anyMatch(term -> term.matches(node.name(), node.labels())));
    }
}
