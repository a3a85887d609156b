package io.schedlint.filter.framework;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.model.pod.Pod;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One rule, prepared for one pod on one view. It follows the pods that a simulation adds and removes. */
public interface Filter {
    /** Those of the nodes that fail, by upstream's reason. A node may fail for several. */
    List<Rejection> reject(NodeSet among);

    boolean admits(int node);

    /** @param copies how many such pods come to the node; negative when they leave it */
    default void count(Pod pod, int node, int copies) {}

    /** The PreFilter's refusal of the pod as a whole. */
    default @Nullable String refusal() {
        return null;
    }
}
