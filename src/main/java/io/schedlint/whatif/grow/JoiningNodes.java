package io.schedlint.whatif.grow;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.NodeCopy;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.engine.admission.AdmittedPod;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.filter.FilterChain;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.whatif.PendingWorkloads;
import io.schedlint.workloads.TopLevelWorkload;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/** Adds nodes to a cluster as they really join it: with the pods of the DaemonSets that target them. */
public final class JoiningNodes {
    private JoiningNodes() {}

    /** Returns the cluster with the added nodes, each running the DaemonSet pods that it would get. */
    public static ClusterView join(ClusterView before, List<TopLevelWorkload> controllers, List<NodeCopy> added) {
        if (added.isEmpty()) {
            return before;
        }
        ViewEditor editor = before.edit();
        for (NodeCopy one : added) {
            one.register(before, editor);
            String name = one.node().name();
            for (Pod pod : before.pods().onNode(one.model())) {
                if (pod.belongsToItsNode()
                        && !pod.terminating()
                        && before.controller(pod.namespace(), pod.owner()) == null) {
                    editor.put(pod.named(pod.name() + "-" + name).on(name));
                }
            }
        }
        ClusterView view = editor.build();
        NodeSet fresh = numbers(view, added);
        List<AdmittedPod> daemonSetPods = controllers.stream()
                .filter(TopLevelWorkload::isDaemonSet)
                .flatMap(topLevel -> topLevel.parts().stream())
                .map(set -> PendingWorkloads.admit(before, set, null))
                .sorted(Comparator.comparing(admitted -> admitted.pod().spec(), PodSpec.SCHEDULING_ORDER))
                .toList();
        for (AdmittedPod admitted : daemonSetPods) {
            view = start(view, admitted, fresh);
        }
        return view;
    }

    static NodeSet numbers(ClusterView view, List<NodeCopy> added) {
        BitSet numbers = new BitSet();
        added.forEach(one -> numbers.set(view.nodes().number(one.node().name())));
        return NodeSet.copyOf(numbers);
    }

    private static ClusterView start(ClusterView view, AdmittedPod admitted, NodeSet among) {
        Pod pod = asItRuns(view, admitted);
        FilterChain chain = new FilterChain(view, pod);
        ViewEditor editor = view.edit();
        view.nodes().targetedBy(admitted.targeting()).within(among).stream()
                .filter(chain::admits)
                .mapToObj(number -> view.nodes().node(number).name())
                .forEach(node -> editor.put(pod.named(pod.name() + "-" + node).on(node)));
        return editor.build();
    }

    /** A running pod shows the containers that admission adds. */
    private static Pod asItRuns(ClusterView view, AdmittedPod admitted) {
        Pod pod = admitted.pod();
        return OwnPods.of(view, admitted.workload()).current().stream()
                .filter(running -> running.spec()
                        .looksMadeFrom(admitted.workload().template().spec()))
                .findFirst()
                .map(running ->
                        pod.withSpec(pod.spec().withSizing(running.spec().sizing())))
                .orElse(pod);
    }
}
