package io.schedlint.filter;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeSets;
import io.schedlint.filter.node.NodeAffinity;
import io.schedlint.filter.node.TaintToleration;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.SpreadConstraint;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Reads the hard {@code topologySpreadConstraints}. With {@code maxSkew: 1} and zones that hold 2, 1 and 1 matching
 * pods, the first zone takes no more. Cordoned and full nodes still form domains, and by default tainted ones too.
 */
final class PodTopologySpread implements Filter {
    private final List<Skew> skews = new ArrayList<>();

    PodTopologySpread(ClusterView view, Pod pod, NodeAffinity affinity, TaintToleration taints) {
        List<SpreadConstraint> constraints = pod.spec().podRules().spread();
        if (constraints.isEmpty()) {
            return;
        }
        BitSet withAllKeys = view.nodes().all();
        constraints.forEach(constraint ->
                withAllKeys.and(view.nodes().label(constraint.topologyKey()).labelled()));
        for (SpreadConstraint constraint : constraints) {
            BitSet counted = NodeSets.copy(withAllKeys);
            if (constraint.honorsNodeAffinity()) {
                counted.andNot(affinity.failing());
            }
            if (constraint.honorsTaints()) {
                counted.andNot(taints.failing());
            }
            skews.add(new Skew(view, pod, constraint, counted));
        }
    }

    List<Skew> skews() {
        return skews;
    }

    @Override
    public List<Rejection> reject(BitSet among) {
        if (skews.isEmpty()) {
            return List.of();
        }
        BitSet remaining = NodeSets.copy(among);
        BitSet unlabelled = new BitSet();
        BitSet skewed = new BitSet();
        for (Skew skew : skews) {
            unlabelled.or(NodeSets.without(remaining, skew.index().labelled()));
            remaining.andNot(unlabelled);
            skewed.or(NodeSets.both(skew.skewed(), remaining));
            remaining.andNot(skewed);
        }
        List<Rejection> rejections = new ArrayList<>(Rejection.of(Reason.SPREAD_KEY_MISSING, unlabelled));
        rejections.addAll(Rejection.of(Reason.SKEW, skewed));
        return rejections;
    }

    @Override
    public boolean admits(int node) {
        for (Skew skew : skews) {
            if (!skew.admits(node)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void count(Pod pod, int node, int copies) {
        for (Skew skew : skews) {
            skew.count(pod, node, copies);
        }
    }
}
