package io.schedlint.cluster.nodes;

import io.schedlint.model.Effort;
import java.util.Arrays;
import java.util.BitSet;

/**
 * One resource's amount on every node, in the scheduler's units. Each block of 64 nodes knows its least and greatest
 * amount, so that a comparison settles most blocks without looking at their nodes.
 */
public final class Column {
    private final long[] amounts;
    private final long[] least;
    private final long[] greatest;

    /** Takes the array over. */
    Column(long[] amounts) {
        this.amounts = amounts;
        int blocks = (amounts.length + 63) / 64;
        least = new long[blocks];
        greatest = new long[blocks];
        Arrays.fill(least, Long.MAX_VALUE);
        Arrays.fill(greatest, Long.MIN_VALUE);
        for (int node = 0; node < amounts.length; node++) {
            least[node >> 6] = Math.min(least[node >> 6], amounts[node]);
            greatest[node >> 6] = Math.max(greatest[node >> 6], amounts[node]);
        }
    }

    public long get(int node) {
        return amounts[node];
    }

    /** A copy, with zeros for any further nodes. */
    long[] toArray(int nodes) {
        return Arrays.copyOf(amounts, nodes);
    }

    /** The nodes that have less than the amount. */
    public NodeSet below(long amount) {
        Effort.spend(2 + amounts.length / 32);
        long[] words = new long[least.length];
        for (int block = 0; block < words.length; block++) {
            int size = Math.min(64, amounts.length - block * 64);
            if (greatest[block] < amount) {
                words[block] = -1L >>> (64 - size);
            } else if (least[block] < amount) {
                for (int bit = 0; bit < size; bit++) {
                    words[block] |= (amounts[block * 64 + bit] < amount ? 1L : 0L) << bit;
                }
            }
        }
        return new NodeSet(BitSet.valueOf(words));
    }

    /** The first of the nodes with the greatest amount; -1 if there are none. */
    public int largest(NodeSet among) {
        int best = -1;
        int node = among.first();
        while (node >= 0) {
            if (best < 0 || amounts[node] > amounts[best]) {
                best = node;
            }
            boolean blockIsSettled = greatest[node >> 6] <= amounts[best];
            node = among.next(blockIsSettled ? (node | 63) + 1 : node + 1);
        }
        return best;
    }
}
