package io.schedlint.engine.scaleup;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.autoscaling.Machine;
import io.schedlint.cluster.autoscaling.NodeLabels;
import io.schedlint.cluster.autoscaling.NodeTemplate;
import io.schedlint.cluster.autoscaling.Pool;
import io.schedlint.engine.simulation.PodSetPlacement;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.Pod;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One pool during a scale-up: its autoscaler's rules, and the nodes that it has added so far. */
sealed interface GrowingPool permits GrowingNodePool, GrowingNodeGroup {
    Pool pool();

    NodeTemplate template();

    /** Whether a pod must tolerate one of the template's taints. */
    boolean requiresToleration(Taint taint, ClusterView view);

    /** The pods for which the autoscaler leaves room on a new node with these labels. */
    List<Pod> daemonSetPods(PodSetPlacement placement, NodeLabels labels);

    /** Whether the autoscaler expects those pods to satisfy a pod's affinity. */
    boolean seesDaemonSetPodsAsPartners();

    /** Why the autoscaler does nothing for the pod, however well the pool suits it; else null. */
    @Nullable
    Obstacle refusal(PodSetPlacement placement);

    /**
     * The nodes that the pool may add within its limits, or why it may add none.
     *
     * @param batch the nodes of all pools that are planned and not added yet
     */
    Choice withinLimits(Choice.Nodes nodes, List<PlannedNode> batch, ClusterView view);

    /** All the labels of a new node. {@code keys} are those that the pod and its volumes use. */
    Map<String, String> labels(Machine machine, NodeLabels labels, Set<String> keys);

    /** Counts a machine towards the pool's limits, or with -1 takes it back. */
    void count(Machine machine, int copies);
}
