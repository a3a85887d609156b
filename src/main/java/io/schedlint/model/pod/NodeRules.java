package io.schedlint.model.pod;

import io.schedlint.model.Effort;
import io.schedlint.model.NodeSelectorTerm;
import io.schedlint.model.node.Taint;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A pod's node name, node selector, node affinity and tolerations.
 *
 * @param nodeName a template's {@code nodeName}; empty in a stored {@link Pod}, so that replicas share one spec
 * @param affinity the required node affinity's terms; empty where there is none
 */
public record NodeRules(
        String nodeName,
        Map<String, String> nodeSelector,
        List<NodeSelectorTerm> affinity,
        List<Toleration> tolerations) {
    public static final NodeRules NONE = new NodeRules("", Map.of(), List.of(), List.of());

    public boolean tolerates(Taint taint) {
        Effort.spend(1 + tolerations.size() / 2);
        for (Toleration toleration : tolerations) {
            if (toleration.tolerates(taint)) {
                return true;
            }
        }
        return !taint.blocks();
    }

    public NodeRules plusTolerations(Collection<Toleration> added) {
        List<Toleration> all = new ArrayList<>(tolerations);
        all.addAll(added);
        return new NodeRules(nodeName, nodeSelector, affinity, all);
    }

    /** The added values replace those of the same key. */
    public NodeRules plusSelector(Map<String, String> added) {
        Map<String, String> all = new HashMap<>(nodeSelector);
        all.putAll(added);
        return new NodeRules(nodeName, all, affinity, tolerations);
    }
}
