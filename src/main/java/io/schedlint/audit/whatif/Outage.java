package io.schedlint.audit.whatif;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.filter.FilterChain;
import io.schedlint.model.Resources;
import java.util.HashMap;
import java.util.Map;

/** The loss of one node or one zone, and the room that the pods which it displaces have taken elsewhere so far. */
final class Outage {
    private final String name;
    private final NodeSet lost;
    private final int nodeCount;
    private final Map<Integer, Resources> few = new HashMap<>();
    private final Map<String, long[]> many = new HashMap<>();
    private final boolean isZone;
    private int cursor;

    Outage(String name, boolean isZone, NodeSet lost, int nodeCount) {
        this.name = name;
        this.isZone = isZone;
        this.lost = lost;
        this.nodeCount = nodeCount;
    }

    String name() {
        return name;
    }

    boolean isZone() {
        return isZone;
    }

    NodeSet lost() {
        return lost;
    }

    /**
     * Gives the chain's pod the next of the candidates in turn that has room for it, which spreads the pods as the
     * scheduler does.
     *
     * @param share the pod's request, with its slot
     * @return -1 if none of the first {@code tries} has
     */
    int take(FilterChain chain, Resources share, NodeSet candidates, int tries) {
        int node = cursor;
        for (int tried = 0; tried < tries; tried++) {
            node = candidates.next(node + 1);
            node = node >= 0 ? node : candidates.first();
            if (node < 0) {
                return -1;
            }
            if (!lost.contains(node) && hasRoom(chain, share, node) && chain.admits(node)) {
                record(share, node);
                cursor = node;
                return node;
            }
        }
        return -1;
    }

    private boolean hasRoom(FilterChain chain, Resources share, int node) {
        for (String resource : chain.fit().resources()) {
            if (chain.view().occupancy().free(resource).get(node) - taken(resource, node) < share.count(resource)) {
                return false;
            }
        }
        return true;
    }

    private long taken(String resource, int node) {
        if (!isZone) {
            return few.getOrDefault(node, Resources.NONE).count(resource);
        }
        long[] amounts = many.get(resource);
        return amounts == null ? 0 : amounts[node];
    }

    /** A zone's pods reach most nodes, and a node's only a few; columns for each of 5,000 nodes would not fit in memory. */
    private void record(Resources share, int node) {
        if (!isZone) {
            few.merge(node, share, Resources::plus);
            return;
        }
        for (String resource : share.names()) {
            many.computeIfAbsent(resource, unused -> new long[nodeCount])[node] += share.count(resource);
        }
    }
}
