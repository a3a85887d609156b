package io.schedlint.engine.simulation;

import io.schedlint.cluster.NodeCopy;
import io.schedlint.filter.framework.Rejection;
import io.schedlint.model.pod.Pod;
import java.util.List;

/** What adds nodes to a simulation when the scheduler finds none for a pod. */
public interface NodeSupply {
    /** @param pods the DaemonSet and static pods that start on it */
    record NewNode(NodeCopy copy, List<Pod> pods) {}

    /** Empty if no node is added. The placement's filters are prepared for the first of the Pending pods. */
    List<NewNode> nodesFor(PodSetPlacement placement, long pendingPods);

    /** Reports that the scheduler rejects all of the nodes that were added last. */
    void rejected(List<Rejection> reasons);
}
