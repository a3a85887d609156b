package io.schedlint.filter.node;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.filter.framework.Reason;
import io.schedlint.model.NodeSelectorTerm;
import io.schedlint.model.Requirement;
import io.schedlint.model.pod.NodeRules;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks {@code nodeSelector} and the required node affinity: the selector and any one term must hold. */
public final class NodeAffinity extends FixedFilter {
    private final @Nullable Set<String> names;

    public NodeAffinity(NodeTable nodes, NodeRules rules) {
        super(Reason.NOT_SELECTED, nodes.all().minus(nodes.selectedBy(rules)));
        names = namedNodes(rules.affinity());
    }

    @Override
    public @Nullable String refusal() {
        return names != null && names.isEmpty() ? "pod affinity terms conflict" : null;
    }

    /** Where every term names nodes, the scheduler filters only those. */
    public NodeSet considered(NodeTable nodes) {
        return names == null
                ? nodes.all()
                : nodes.matchingName(new Requirement("", Requirement.Operator.IN, List.copyOf(names)));
    }

    private static @Nullable Set<String> namedNodes(List<NodeSelectorTerm> terms) {
        Set<String> union = null;
        for (NodeSelectorTerm term : terms) {
            Set<String> common = null;
            for (Requirement field : term.fields()) {
                if (field.operator() == Requirement.Operator.IN) {
                    common = common == null ? new HashSet<>(field.values()) : common;
                    common.retainAll(field.values());
                }
            }
            if (common == null) {
                return null;
            }
            union = union == null ? common : union;
            union.addAll(common);
        }
        return union;
    }
}
