package io.schedlint.filter.framework;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.model.pod.Pod;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One scheduler filter, prepared for one pod on one view. It tracks the pods that a simulation adds and removes. */
public interface Filter {
    /** The nodes that fail, grouped by kube-scheduler's reason. A node may fail for several reasons. */
    List<Rejection> reject(NodeSet among);

    boolean admits(int node);

    /** @param copies how many such pods come to the node; negative when they leave it */
    default void count(Pod pod, int node, int copies) {}

    /** The PreFilter's refusal of the pod as a whole. */
    default @Nullable String refusal() {
        return null;
    }
}
