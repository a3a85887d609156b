package io.schedlint.cluster.nodes;

import io.schedlint.model.Effort;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntToLongFunction;

/**
 * One resource's amount on every node, in the scheduler's units. Each block of 64 nodes knows its least and greatest
 * amount, so that a comparison settles most blocks without looking at their nodes. A changed column shares the other blocks.
 */
public final class ResourceColumn {
    static final ResourceColumn EMPTY = new ResourceColumn(0, new long[0][], new long[0], new long[0]);

    private final int size;
    private final long[][] blocks;
    private final long[] least;
    private final long[] greatest;

    private ResourceColumn(int size, long[][] blocks, long[] least, long[] greatest) {
        this.size = size;
        this.blocks = blocks;
        this.least = least;
        this.greatest = greatest;
    }

    /** With new amounts for some nodes, and zero for any other node that it gains. */
    ResourceColumn with(int nodes, NodeSet changed, IntToLongFunction amount) {
        int count = (nodes + 63) / 64;
        ResourceColumn next = new ResourceColumn(
                nodes, Arrays.copyOf(blocks, count), Arrays.copyOf(least, count), Arrays.copyOf(greatest, count));
        int node = changed.first();
        for (int block = 0; block < count; block++) {
            int length = Math.min(64, nodes - block * 64);
            if (node >> 6 == block || block * 64 + length > size) {
                long[] amounts = block < blocks.length ? Arrays.copyOf(blocks[block], length) : new long[length];
                for (; node >> 6 == block; node = changed.next(node + 1)) {
                    amounts[node & 63] = amount.applyAsLong(node);
                }
                next.set(block, amounts);
            }
        }
        return next;
    }

    private void set(int block, long[] amounts) {
        blocks[block] = amounts;
        least[block] = Long.MAX_VALUE;
        greatest[block] = Long.MIN_VALUE;
        for (long amount : amounts) {
            least[block] = Math.min(least[block], amount);
            greatest[block] = Math.max(greatest[block], amount);
        }
    }

    public long get(int node) {
        return blocks[node >> 6][node & 63];
    }

    /** The nodes that have less than the amount. */
    public NodeSet below(long amount) {
        Effort.spend(2 + size / 32);
        long[] words = new long[least.length];
        for (int block = 0; block < words.length; block++) {
            long[] amounts = blocks[block];
            if (greatest[block] < amount) {
                words[block] = -1L >>> (64 - amounts.length);
            } else if (least[block] < amount) {
                for (int bit = 0; bit < amounts.length; bit++) {
                    words[block] |= (amounts[bit] < amount ? 1L : 0L) << bit;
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
            if (best < 0 || get(node) > get(best)) {
                best = node;
            }
            boolean blockIsSettled = greatest[node >> 6] <= get(best);
            node = among.next(blockIsSettled ? (node | 63) + 1 : node + 1);
        }
        return best;
    }
}
