package io.schedlint.engine.simulation;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.filter.FilterChain;
import java.util.BitSet;
import java.util.Comparator;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Chooses nodes for replicas much as the scheduler's scores do: the emptiest first, and each in turn. The choice only
 * matters where the order of placement does, and no proof rests on it.
 */
public final class NodePicker {
    /** Kubernetes' names for the two ways to score a node's resources. */
    public enum Strategy {
        /** The scheduler's default. */
        LEAST_ALLOCATED,
        /** As an autoscaler packs the pods of a node that it removes. */
        MOST_ALLOCATED
    }

    /** In a large cluster the scheduler, too, scores only the first nodes that have room. */
    private static final int NODES_TO_SCORE = 100;

    /** Shares of a node that are this close may be outweighed by the scheduler's other scores. */
    private static final double ALIKE = 0.1;

    private final FilterChain chain;
    private int @Nullable [] order;
    private final BitSet open = new BitSet();
    private int next;

    NodePicker(FilterChain chain) {
        this.chain = chain;
    }

    /**
     * For a single pod, which is not worth sorting the nodes for. Returns -1 if no node passes.
     *
     * @param start where to begin, if there are more nodes than are scored
     */
    public static int pickOne(FilterChain chain, Strategy strategy, int start, IntPredicate admits) {
        NodeSet eligible = chain.eligible();
        int count = eligible.size();
        int node = count > NODES_TO_SCORE ? start - 1 : -1;
        int best = -1;
        double bestScore = Double.NEGATIVE_INFINITY;
        for (int tried = 0, scored = 0; tried < count && (best < 0 || scored < NODES_TO_SCORE); tried++) {
            node = eligible.next(node + 1);
            node = node >= 0 ? node : eligible.first();
            if (chain.fit().admits(node)) {
                scored++;
                double score = chain.fit().emptiness(node) * (strategy == Strategy.LEAST_ALLOCATED ? 1 : -1);
                if (score > bestScore && admits.test(node)) {
                    best = node;
                    bestScore = score;
                }
            }
        }
        return best;
    }

    /** -1 if no node passes. */
    int pick() {
        if (order == null) {
            if (chain.feasible().isEmpty()) {
                return -1;
            }
            order = sorted();
            reopen();
        }
        if (chain.devices().followsFirstReplica()) {
            return tightestOfTheEmptiest();
        }
        int node = scan(order, next, order.length);
        return node >= 0 ? node : scan(order, 0, next);
    }

    /** How many nodes may still have room. */
    int openNodes() {
        return Math.max(1, open.cardinality());
    }

    /** After pods have left. */
    void reopen() {
        open.set(0, order == null ? 0 : order.length);
    }

    /** The others must follow this replica, and chance decides between nodes that score alike: it is the one that holds fewest. */
    private int tightestOfTheEmptiest() {
        NodeSet feasible = chain.feasible();
        double best =
                feasible.stream().mapToDouble(chain.fit()::emptiness).max().orElse(0);
        return feasible.stream()
                .filter(node -> chain.fit().emptiness(node) >= best - ALIKE)
                .boxed()
                .min(Comparator.comparingLong(chain.fit()::room))
                .orElse(-1);
    }

    private int scan(int[] nodes, int from, int to) {
        for (int position = open.nextSetBit(from);
                position >= 0 && position < to;
                position = open.nextSetBit(position + 1)) {
            if (!chain.fit().admits(nodes[position])) {
                open.clear(position);
            } else if (chain.admits(nodes[position])) {
                next = position + 1;
                return nodes[position];
            }
        }
        return -1;
    }

    /** By the share that would be taken, in whole percent, and then by number. Counting them is far cheaper than comparing. */
    private int[] sorted() {
        int[] eligible = chain.eligible().stream().toArray();
        int[] percents = new int[eligible.length];
        int[] starts = new int[102];
        for (int index = 0; index < eligible.length; index++) {
            percents[index] = (int) (100 * (1 - chain.fit().emptiness(eligible[index])));
            starts[percents[index] + 1]++;
        }
        for (int percent = 1; percent < starts.length; percent++) {
            starts[percent] += starts[percent - 1];
        }
        int[] nodes = new int[eligible.length];
        for (int index = 0; index < eligible.length; index++) {
            nodes[starts[percents[index]]++] = eligible[index];
        }
        return nodes;
    }
}
