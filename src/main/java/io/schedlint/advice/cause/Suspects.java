package io.schedlint.advice.cause;

import io.schedlint.cluster.nodes.NodeSets;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.Reason;
import io.schedlint.filter.Rejection;
import io.schedlint.model.result.Code;
import java.util.BitSet;
import java.util.List;

/** The nodes that the pod could use if its selector, tolerations and size were right, and what else is said of them. */
public final class Suspects {
    private final BitSet nodes;
    private final List<Rejection> rejections;
    private final boolean fallShort;

    public Suspects(Inquiry inquiry, BitSet nodes) {
        this.nodes = nodes;
        FilterChain chain = inquiry.chain();
        rejections = chain.everyRejection(nodes);

        // The run says little where it stopped at a fault that comes earlier.
        boolean wereTried = NodeSets.without(nodes, chain.fit().tooSmall())
                        .intersects(inquiry.view()
                                .idle()
                                .nodes()
                                .selectedBy(inquiry.pod().spec().nodeRules()))
                && chain.refusal() == null
                && inquiry.causes().stream().noneMatch(cause -> cause.code() == Code.TAINT);
        fallShort = wereTried
                && (inquiry.isDaemon()
                        || inquiry.attempt().progress().pending() != null
                        || inquiry.attempt()
                                        .simulation()
                                        .headroom()
                                        .count(inquiry.missing())
                                        .pods()
                                < inquiry.missing());
    }

    /** Not to be changed. */
    public BitSet nodes() {
        return nodes;
    }

    /** Whether these very nodes were tried and were too few, so that whatever turns one of them down has a share in it. */
    public boolean fallShort() {
        return fallShort;
    }

    public BitSet rejectedFor(Reason... reasons) {
        BitSet rejected = new BitSet();
        for (Rejection rejection : rejections) {
            if (List.of(reasons).contains(rejection.reason())) {
                rejected.or(rejection.nodes());
            }
        }
        return rejected;
    }

    /** Whether to report those that a rule turns down: it turns down all, or has a share in the shortfall. */
    public boolean matters(BitSet rejected) {
        return !rejected.isEmpty() && (fallShort || rejected.equals(nodes));
    }

    public List<Rejection> rejections() {
        return rejections;
    }
}
