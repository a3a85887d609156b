package io.schedlint.filter.node;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.filter.framework.Reason;
import io.schedlint.filter.framework.Rejection;
import io.schedlint.model.Behaviour;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.NodeRules;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Checks {@code tolerations}: each NoSchedule and NoExecute taint needs one. */
public final class TaintToleration extends FixedFilter {
    private final ClusterView view;
    private final NodeRules rules;

    public TaintToleration(ClusterView view, NodeRules rules) {
        super(Reason.TAINTED, view.nodes().taintedFor(rules));
        this.view = view;
        this.rules = rules;
    }

    @Override
    public List<Rejection> reject(NodeSet among) {
        if (!view.has(Behaviour.MESSAGE_NAMES_THE_TAINT)) {
            return super.reject(among);
        }
        Map<String, BitSet> byFirstTaint = new TreeMap<>();
        failing().within(among).stream().forEach(node -> {
            Taint first = view.nodes().node(node).taints().stream()
                    .filter(taint -> !rules.tolerates(taint))
                    .findFirst()
                    .orElseThrow();
            byFirstTaint
                    .computeIfAbsent("{" + first.key() + ": " + first.value() + "}", unused -> new BitSet())
                    .set(node);
        });
        return byFirstTaint.entrySet().stream()
                .map(taint -> new Rejection(Reason.TAINTED, taint.getKey(), NodeSet.copyOf(taint.getValue())))
                .toList();
    }
}
