package io.schedlint.filter;

import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.model.pod.NodeRules;

/** Reads {@code tolerations}: each NoSchedule and NoExecute taint needs one. */
final class TaintToleration extends FixedFilter {
    TaintToleration(NodeTable nodes, NodeRules rules) {
        super(Reason.TAINTED, nodes.taintedFor(rules));
    }
}
