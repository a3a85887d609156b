package io.schedlint.filter;

import io.schedlint.cluster.nodes.NodeSet;
import java.util.List;

/** @param resource the one that is insufficient; empty for other reasons */
public record Rejection(Reason reason, String resource, NodeSet nodes) {
    /** One rejection, or none if there are no such nodes. */
    public static List<Rejection> of(Reason reason, NodeSet nodes) {
        return nodes.isEmpty() ? List.of() : List.of(new Rejection(reason, "", nodes));
    }

    public static NodeSet nodesOf(List<Rejection> rejections) {
        return NodeSet.union(rejections.stream().map(Rejection::nodes).toList());
    }

    /** As the scheduler prints it. */
    public String text() {
        return reason.text() + resource;
    }
}
