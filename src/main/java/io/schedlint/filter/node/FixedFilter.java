package io.schedlint.filter.node;

import io.schedlint.cluster.nodes.NodeSets;
import io.schedlint.filter.Filter;
import io.schedlint.filter.Reason;
import io.schedlint.filter.Rejection;
import java.util.BitSet;
import java.util.List;

/** A filter whose answer no other pod can change. */
public abstract class FixedFilter implements Filter {
    private final Reason reason;
    private final BitSet failing;

    protected FixedFilter(Reason reason, BitSet failing) {
        this.reason = reason;
        this.failing = failing;
    }

    @Override
    public List<Rejection> reject(BitSet among) {
        return Rejection.of(reason, NodeSets.both(failing, among));
    }

    @Override
    public boolean admits(int node) {
        return !failing.get(node);
    }

    public BitSet failing() {
        return failing;
    }
}
