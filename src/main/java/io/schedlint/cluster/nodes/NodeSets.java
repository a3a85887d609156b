package io.schedlint.cluster.nodes;

import java.util.BitSet;
import java.util.function.IntPredicate;

/** Operations on sets of node numbers that leave their operands as they are. */
public final class NodeSets {
    private NodeSets() {}

    public static BitSet copy(BitSet nodes) {
        // BitSet.clone() may trim the original, which other threads are reading.
        BitSet copy = new BitSet(nodes.length());
        copy.or(nodes);
        return copy;
    }

    public static BitSet of(int node) {
        BitSet nodes = new BitSet();
        nodes.set(node);
        return nodes;
    }

    public static BitSet both(BitSet left, BitSet right) {
        BitSet nodes = copy(left);
        nodes.and(right);
        return nodes;
    }

    public static BitSet without(BitSet left, BitSet right) {
        BitSet nodes = copy(left);
        nodes.andNot(right);
        return nodes;
    }

    public static BitSet where(BitSet among, IntPredicate test) {
        BitSet nodes = new BitSet(among.length());
        for (int node = among.nextSetBit(0); node >= 0; node = among.nextSetBit(node + 1)) {
            if (test.test(node)) {
                nodes.set(node);
            }
        }
        return nodes;
    }

    /** The narrower set, unless nothing would be left. */
    public static BitSet orElse(BitSet narrower, BitSet wider) {
        return narrower.isEmpty() ? wider : narrower;
    }
}
