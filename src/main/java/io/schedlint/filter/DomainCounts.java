package io.schedlint.filter;

import io.schedlint.cluster.nodes.LabelIndex;
import java.util.BitSet;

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
        int domain = index.domainOfNode()[node];
        if (domain >= 0) {
            counts.add(domain, copies);
        }
    }

    boolean isEmpty() {
        return counts.occupied().isEmpty();
    }

    boolean occupies(int node) {
        int domain = index.domainOfNode()[node];
        return domain >= 0 && counts.get(domain) > 0;
    }

    BitSet labelledNodes() {
        return index.labelled();
    }

    BitSet occupiedNodes() {
        BitSet nodes = new BitSet();
        BitSet domains = counts.occupied();
        for (int domain = domains.nextSetBit(0); domain >= 0; domain = domains.nextSetBit(domain + 1)) {
            index.addNodes(domain, nodes);
        }
        return nodes;
    }
}
