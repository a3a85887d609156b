package io.schedlint.filter.node;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.filter.framework.Reason;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.NodeRules;

/** Checks {@code tolerations}: a cordoned node takes only pods that tolerate the cordon's taint. */
public final class NodeUnschedulable extends FixedFilter {
    public NodeUnschedulable(NodeTable nodes, NodeRules rules) {
        super(Reason.CORDONED, rules.tolerates(Taint.CORDON) ? NodeSet.NONE : nodes.cordoned());
    }
}
