package io.schedlint.filter;

import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.model.Requirement;
import io.schedlint.model.pod.NodeRules;
import java.util.BitSet;
import java.util.List;

/** Reads {@code nodeName}. */
final class NodeName extends FixedFilter {
    NodeName(NodeTable nodes, NodeRules rules) {
        super(
                Reason.OTHER_NAME,
                rules.nodeName().isEmpty()
                        ? new BitSet()
                        : nodes.matchingName(
                                new Requirement("", Requirement.Operator.NOT_IN, List.of(rules.nodeName()))));
    }
}
