package io.schedlint.filter;

import io.schedlint.model.Effort;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A count for each node or domain, with the set of those above zero. It costs nothing until something is counted. */
final class Counts {
    private final int size;
    private final BitSet occupied = new BitSet();
    private int @Nullable [] counts;

    Counts(int size) {
        this.size = size;
    }

    void add(int index, int amount) {
        if (counts == null) {
            Effort.spend(size / 32);
            counts = new int[size];
        }
        counts[index] += amount;
        occupied.set(index, counts[index] > 0);
    }

    int get(int index) {
        return counts == null ? 0 : counts[index];
    }

    BitSet occupied() {
        return occupied;
    }
}
