package io.schedlint.whatif;

import io.schedlint.model.node.Node;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.Pod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A proposed change to one node.
 *
 * @param drained whether the node's pods are evicted
 */
public record NodeChange(Node node, boolean drained) {
    public static NodeChange none(Node node) {
        return new NodeChange(node, false);
    }

    /** The node stays, cordoned, as after {@code kubectl drain}, so its zone still counts for topology spread. */
    public NodeChange drain() {
        return new NodeChange(node.drained(), true);
    }

    /** Adds the taint, replacing any taint with the same key and effect. */
    public NodeChange taint(Taint taint) {
        List<Taint> taints = new ArrayList<>(node.taints());
        taints.removeIf(old -> old.key().equals(taint.key()) && old.effect().equals(taint.effect()));
        taints.add(taint);
        return new NodeChange(node.withTaints(taints, node.cordoned()), drained);
    }

    public NodeChange unlabel(String key) {
        Map<String, String> labels = new HashMap<>(node.labels());
        labels.remove(key);
        return new NodeChange(node.withLabels(node.name(), labels), drained);
    }

    boolean evicts(Pod pod) {
        return drained
                || node.taints().stream()
                        .anyMatch(taint -> taint.effect().equals(Taint.NO_EXECUTE)
                                && !pod.spec().nodeRules().tolerates(taint));
    }
}
