package io.schedlint.engine.scaleup;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.autoscaling.DaemonSetOverhead;
import io.schedlint.cluster.autoscaling.NodeTemplate;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.Sizing;
import java.util.Objects;
import java.util.stream.Stream;

/** The pods that start on a new node before any other. */
final class DaemonSetPods {
    private DaemonSetPods() {}

    static Stream<DaemonSetOverhead> thatMayRun(GrowingPool pool, ClusterView view) {
        NodeTemplate template = pool.template();
        return pool.pool().shape().daemons().stream()
                .filter(daemon -> template.taints().stream()
                        .allMatch(taint -> view.passes(taint) || daemon.rules().tolerates(taint)))
                .filter(daemon -> template.labels().mayMeet(daemon.rules()));
    }

    /** A running pod shows what admission adds to the template. */
    static Pod asItRuns(DaemonSetOverhead daemon, ClusterView view) {
        Pod pod = daemon.pod();
        Sizing sizing = pod.spec().sizing();
        return view.pods().ownedBy(pod.namespace(), Objects.requireNonNull(pod.owner())).stream()
                .findFirst()
                .map(running -> pod.withSpec(pod.spec()
                        .withSizing(sizing.requesting(
                                sizing.request().max(running.spec().sizing().request())))))
                .orElse(pod);
    }

    /** Copies of a node's static pods, and of the pods of DaemonSets that are not in the view. */
    static Stream<Pod> withoutController(String node, ClusterView view) {
        return view.pods().onNode(node).stream()
                .filter(pod -> pod.belongsToItsNode()
                        && !pod.terminating()
                        && view.controller(pod.namespace(), pod.owner()) == null)
                .map(pod -> Pod.fresh(
                        pod.namespace(),
                        pod.name(),
                        pod.labels(),
                        pod.spec().withNodeRules(NodeRules.NONE),
                        pod.owner()));
    }
}
