package io.schedlint.engine.scaleup;

import io.schedlint.cluster.autoscaling.NodeLabels;
import io.schedlint.model.pod.Pod;
import java.util.List;
import java.util.Set;

/** What a pool can still offer a pod, after some steps of its autoscaler's decision. */
sealed interface Choice {
    record None(Obstacle obstacle) implements Choice {}

    /**
     * @param keys the label keys that the pod and its volumes use
     * @param fits never empty, and cheapest first
     * @param mostPods how many replicas the autoscaler puts on one node
     */
    record Nodes(
            GrowingPool pool,
            NodeLabels labels,
            Set<String> keys,
            List<MachineFit> fits,
            List<Pod> daemonSetPods,
            long mostPods)
            implements Choice {
        Nodes narrowed(NodeLabels newLabels, List<MachineFit> left, long pods) {
            return new Nodes(pool, newLabels, keys, left, daemonSetPods, Math.min(mostPods, pods));
        }
    }

    static Choice none(GrowingPool pool, Obstacle.Detail detail, boolean isCertain) {
        return new None(new Obstacle(pool.pool(), detail, isCertain));
    }
}
