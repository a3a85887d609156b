package io.schedlint.audit.whatif.grow;

import io.schedlint.audit.Subject;
import io.schedlint.audit.whatif.Backlog;
import io.schedlint.audit.whatif.WhatIf;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.Editor;
import io.schedlint.cluster.Fittings;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.engine.admission.Admitted;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.rollout.DaemonSetController;
import io.schedlint.filter.FilterChain;
import io.schedlint.model.Labels;
import io.schedlint.model.node.Node;
import io.schedlint.model.pod.Pod;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A node that is yet to join.
 *
 * @param like the node from which it has its fittings and the daemons that no DaemonSet accounts for; empty for none
 */
public record NewNode(Node node, String like) {
    /** The model as it was when new: with a name of its own, uncordoned and healthy. */
    public static NewNode like(ClusterView view, Node model, String wantedName) {
        String name = wantedName;
        while (view.nodes().number(name) >= 0) {
            name += "-2";
        }
        Map<String, String> labels = new HashMap<>(model.labels());
        String hostname = labels.getOrDefault(Labels.HOSTNAME, model.name());
        // Drivers of local volumes have keys of their own for the node's name.
        for (Map.Entry<String, String> label : labels.entrySet()) {
            boolean isName =
                    label.getValue().equals(hostname) || label.getValue().equals(model.name());
            if (isName && !Labels.POOL_KEYS.contains(label.getKey())) {
                label.setValue(name);
            }
        }
        labels.put(Labels.HOSTNAME, name);
        return new NewNode(healthy(view, model).withLabels(name, Map.copyOf(labels)), model.name());
    }

    public static Node healthy(ClusterView view, Node node) {
        return node.withTaints(
                        node.taints().stream()
                                .filter(taint -> !view.passes(taint))
                                .toList(),
                        false)
                .withAllocatable(node.allocatable().max(node.devices()));
    }

    /** The cluster with them, each running the daemons that it would get. */
    public static ClusterView join(ClusterView before, List<Subject> controllers, List<NewNode> added) {
        if (added.isEmpty()) {
            return before;
        }
        Editor editor = before.edit();
        for (NewNode one : added) {
            one.register(before, editor);
            String name = one.node().name();
            for (Pod pod : before.pods().onNode(one.like())) {
                if (pod.belongsToItsNode()
                        && !pod.terminating()
                        && before.controller(pod.namespace(), pod.owner()) == null) {
                    editor.put(pod.named(pod.name() + "-" + name).on(name));
                }
            }
        }
        ClusterView view = editor.build();
        NodeSet fresh = numbers(view, added);
        List<Admitted> daemons = controllers.stream()
                .filter(Subject::isDaemon)
                .flatMap(subject -> subject.parts().stream())
                .map(set -> Backlog.admit(before, set, null))
                .sorted(Comparator.comparing(daemon -> daemon.pod().spec(), WhatIf.TURNS))
                .toList();
        for (Admitted daemon : daemons) {
            view = start(view, daemon, fresh);
        }
        return view;
    }

    static NodeSet numbers(ClusterView view, List<NewNode> added) {
        BitSet numbers = new BitSet();
        added.forEach(one -> numbers.set(view.nodes().number(one.node().name())));
        return NodeSet.copyOf(numbers);
    }

    /** Adds the node with its storage drivers and devices, and no pod. */
    public void register(ClusterView view, Editor editor) {
        editor.put(node);
        Fittings.of(view, like).giveTo(node.name(), editor);
    }

    private static ClusterView start(ClusterView view, Admitted daemon, NodeSet among) {
        Pod pod = asItRuns(view, daemon);
        FilterChain chain = new FilterChain(view, pod);
        Editor editor = view.edit();
        DaemonSetController.targets(view.nodes(), daemon.targeting()).within(among).stream()
                .filter(chain::admits)
                .mapToObj(number -> view.nodes().node(number).name())
                .forEach(node -> editor.put(pod.named(pod.name() + "-" + node).on(node)));
        return editor.build();
    }

    /** A running pod shows the containers that admission adds. */
    private static Pod asItRuns(ClusterView view, Admitted daemon) {
        Pod pod = daemon.pod();
        return OwnPods.of(view, daemon.workload()).current().stream()
                .filter(running -> running.spec()
                        .looksMadeFrom(daemon.workload().template().spec()))
                .findFirst()
                .map(running ->
                        pod.withSpec(pod.spec().withSizing(running.spec().sizing())))
                .orElse(pod);
    }
}
