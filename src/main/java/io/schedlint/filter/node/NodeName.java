package io.schedlint.filter.node;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.filter.framework.Reason;
import io.schedlint.model.Requirement;
import io.schedlint.model.pod.NodeRules;
import java.util.List;

public final class NodeName extends FixedFilter {
    public NodeName(NodeTable nodes, NodeRules rules) {
        super(
                Reason.OTHER_NAME,
                rules.nodeName().isEmpty()
                        ? NodeSet.NONE
                        : nodes.matchingName(
                                new Requirement("", Requirement.Operator.NOT_IN, List.of(rules.nodeName()))));
    }
}
