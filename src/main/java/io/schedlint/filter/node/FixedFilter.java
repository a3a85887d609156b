package io.schedlint.filter.node;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.filter.framework.Filter;
import io.schedlint.filter.framework.Reason;
import io.schedlint.filter.framework.Rejection;
import java.util.List;

/** A filter whose answer no other pod can change. */
public abstract class FixedFilter implements Filter {
    private final Reason reason;
    private final NodeSet failing;

    protected FixedFilter(Reason reason, NodeSet failing) {
        this.reason = reason;
        this.failing = failing;
    }

    @Override
    public List<Rejection> reject(NodeSet among) {
        return Rejection.of(reason, failing.within(among));
    }

    @Override
    public boolean admits(int node) {
        return !failing.contains(node);
    }

    public NodeSet failing() {
        return failing;
    }
}
