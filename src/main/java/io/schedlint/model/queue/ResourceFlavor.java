package io.schedlint.model.queue;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.Toleration;
import java.util.List;
import java.util.Map;

/**
 * A kind of node that quota is given for. Kueue adds its labels to a pod's node selector, and its tolerations.
 *
 * @param topology the name of its Topology; empty if it has none
 */
public record ResourceFlavor(
        ObjectKey key,
        Map<String, String> nodeLabels,
        List<Taint> nodeTaints,
        List<Toleration> tolerations,
        String topology)
        implements ClusterObject {
    public String name() {
        return key.name();
    }
}
