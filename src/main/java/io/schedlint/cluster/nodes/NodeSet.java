package io.schedlint.cluster.nodes;

import io.schedlint.model.Effort;
import java.util.BitSet;
import java.util.Collection;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An immutable set of nodes, by their numbers in a {@link NodeTable}. */
public final class NodeSet {
    public static final NodeSet NONE = new NodeSet(new BitSet());

    private final BitSet bits;

    /** Takes ownership of the bit set. */
    NodeSet(BitSet bits) {
        this.bits = bits;
    }

    public static NodeSet of(int node) {
        BitSet bits = new BitSet();
        bits.set(node);
        return new NodeSet(bits);
    }

    public static NodeSet copyOf(BitSet bits) {
        return new NodeSet(copy(bits));
    }

    public static NodeSet union(Collection<NodeSet> sets) {
        Effort.spend(1 + 2L * sets.size());
        BitSet all = new BitSet();
        sets.forEach(set -> all.or(set.bits));
        return new NodeSet(all);
    }

    public NodeSet within(NodeSet other) {
        return combined(other, BitSet::and);
    }

    public NodeSet plus(NodeSet other) {
        return isEmpty() ? other : combined(other, BitSet::or);
    }

    public NodeSet minus(NodeSet other) {
        return intersects(other) ? combined(other, BitSet::andNot) : this;
    }

    public NodeSet where(IntPredicate test) {
        Effort.spend(size());
        BitSet passing = new BitSet(bits.length());
        for (int node = first(); node >= 0; node = next(node + 1)) {
            if (test.test(node)) {
                passing.set(node);
            }
        }
        return new NodeSet(passing);
    }

    /** This set, unless it is empty. */
    public NodeSet orElse(NodeSet other) {
        return isEmpty() ? other : this;
    }

    public boolean contains(int node) {
        return bits.get(node);
    }

    public boolean covers(NodeSet other) {
        return other.minus(this).isEmpty();
    }

    public boolean intersects(NodeSet other) {
        return bits.intersects(other.bits);
    }

    public boolean isEmpty() {
        return bits.isEmpty();
    }

    public int size() {
        return bits.cardinality();
    }

    /** -1 if it is empty. */
    public int first() {
        return next(0);
    }

    /** The first node from a number on; -1 if there is none. */
    public int next(int from) {
        return bits.nextSetBit(from);
    }

    public IntStream stream() {
        return bits.stream();
    }

    private NodeSet combined(NodeSet other, BiConsumer<BitSet, BitSet> operation) {
        Effort.spend(2 + bits.size() / 1024);
        BitSet result = copy(bits);
        operation.accept(result, other.bits);
        return new NodeSet(result);
    }

    /** BitSet.clone() may trim the original, which other threads are reading. */
    private static BitSet copy(BitSet bits) {
        BitSet copy = new BitSet(bits.length());
        copy.or(bits);
        return copy;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NodeSet set && bits.equals(set.bits);
    }

    @Override
    public int hashCode() {
        return bits.hashCode();
    }

    @Override
    public String toString() {
        return bits.toString();
    }
}
