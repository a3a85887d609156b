package io.schedlint.filter.node;

import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.filter.Reason;
import io.schedlint.model.pod.NodeRules;

/** Reads {@code tolerations}: each NoSchedule and NoExecute taint needs one. */
public final class TaintToleration extends FixedFilter {
    public TaintToleration(NodeTable nodes, NodeRules rules) {
        super(Reason.TAINTED, nodes.taintedFor(rules));
    }
}
