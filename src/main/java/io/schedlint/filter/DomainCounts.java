package io.schedlint.filter;

import io.schedlint.cluster.nodes.LabelIndex;
import io.schedlint.cluster.nodes.NodeSet;

/** Pods counted by the value that their nodes have for one topology key. */
final class DomainCounts {
    private final LabelIndex index;
    private final Counts counts;

    DomainCounts(LabelIndex index) {
        this.index = index;
        counts = new Counts(index.domainCount());
    }

    /** A node without the key is in no domain. */
    void add(int node, int copies) {
        int domain = index.domainOf(node);
        if (domain >= 0) {
            counts.add(domain, copies);
        }
    }

    boolean isEmpty() {
        return counts.occupied().isEmpty();
    }

    boolean occupies(int node) {
        int domain = index.domainOf(node);
        return domain >= 0 && counts.get(domain) > 0;
    }

    boolean occupies(String value) {
        int domain = index.domainWith(value);
        return domain >= 0 && counts.get(domain) > 0;
    }

    NodeSet labelledNodes() {
        return index.labelled();
    }

    NodeSet occupiedNodes() {
        return index.nodesIn(counts.occupied());
    }
}
