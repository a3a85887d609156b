package io.schedlint.filter;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.filter.framework.Filter;
import io.schedlint.filter.framework.Reason;
import io.schedlint.filter.framework.Rejection;
import io.schedlint.filter.node.NodeAffinity;
import io.schedlint.filter.node.TaintToleration;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.SpreadConstraint;
import java.util.ArrayList;
import java.util.List;

/**
 * Checks the hard {@code topologySpreadConstraints}. With {@code maxSkew: 1} and zones that hold 2, 1 and 1 matching
 * pods, the first zone takes no more. Cordoned and full nodes still form domains, and by default tainted ones too.
 */
final class PodTopologySpread implements Filter {
    private final List<Skew> skews = new ArrayList<>();

    PodTopologySpread(ClusterView view, Pod pod, NodeAffinity affinity, TaintToleration taints) {
        List<SpreadConstraint> constraints = pod.spec().podRules().spread();
        if (constraints.isEmpty()) {
            return;
        }
        NodeSet withAllKeys = view.nodes().all();
        for (SpreadConstraint constraint : constraints) {
            withAllKeys = withAllKeys.within(
                    view.nodes().label(constraint.topologyKey()).labelled());
        }
        for (SpreadConstraint constraint : constraints) {
            NodeSet counted = withAllKeys;
            if (constraint.honorsNodeAffinity()) {
                counted = counted.minus(affinity.failing());
            }
            if (constraint.honorsTaints()) {
                counted = counted.minus(taints.failing());
            }
            skews.add(new Skew(view, pod, constraint, counted));
        }
    }

    List<Skew> skews() {
        return skews;
    }

    @Override
    public List<Rejection> reject(NodeSet among) {
        if (skews.isEmpty()) {
            return List.of();
        }
        NodeSet remaining = among;
        NodeSet unlabelled = NodeSet.NONE;
        NodeSet skewed = NodeSet.NONE;
        for (Skew skew : skews) {
            unlabelled = unlabelled.plus(remaining.minus(skew.index().labelled()));
            remaining = remaining.minus(unlabelled);
            skewed = skewed.plus(skew.skewed().within(remaining));
            remaining = remaining.minus(skewed);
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
