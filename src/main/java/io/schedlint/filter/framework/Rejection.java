package io.schedlint.filter.framework;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeSet;
import java.util.List;

/** @param subject the resource, taint or driver that the reason is about; empty for none */
public record Rejection(Reason reason, String subject, NodeSet nodes) {
    /** One rejection, or none if there are no such nodes. */
    public static List<Rejection> of(Reason reason, NodeSet nodes) {
        return nodes.isEmpty() ? List.of() : List.of(new Rejection(reason, "", nodes));
    }

    public static NodeSet nodesOf(List<Rejection> rejections) {
        NodeSet nodes = NodeSet.NONE;
        for (Rejection rejection : rejections) {
            nodes = nodes.plus(rejection.nodes);
        }
        return nodes;
    }

    /** As the scheduler prints it. */
    public String text(ClusterView view) {
        return reason.text(view, subject);
    }
}
