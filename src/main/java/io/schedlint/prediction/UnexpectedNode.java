package io.schedlint.prediction;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.autoscaling.Pool;
import io.schedlint.document.json.Json;
import io.schedlint.model.Labels;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.node.Node;
import io.schedlint.model.node.Taint;
import io.schedlint.model.settings.ClusterSettings;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A node that joined after a prediction, and that no known pool could have created. */
record UnexpectedNode(Node node, ClusterView view) {
    /** Every node has these, with values that a declared pool leaves open. */
    private static final Set<String> STANDARD = Set.of(Labels.HOSTNAME, Labels.OS, Labels.ARCH, Labels.INSTANCE_TYPE);

    private static final Pattern AUTOSCALER_TAINT = Pattern.compile("(?i)cluster-?autoscaler|karpenter");

    /** Whether the node has an autoscaler's labels or taints, or belongs to a pool that is known to scale up. */
    boolean showsAnAutoscaler() {
        ClusterView alone =
                ClusterView.empty(ClusterSettings.DEFAULTS).edit().put(node).build();
        // Any GKE node implies compute classes that may exist, so those do not count.
        return alone.pools().stream().anyMatch(pool -> pool.kind() != Pool.Kind.UNSEEN_CLASS)
                || node.taints().stream()
                        .anyMatch(taint -> AUTOSCALER_TAINT.matcher(taint.key()).find())
                || view.pools().stream().anyMatch(pool -> pool.name().equals(node.pool()));
    }

    /** Such as "gpu-1 (pool gpu, 16 cpu)". */
    String describe() {
        return node.name() + " (" + (node.pool().isEmpty() ? "" : "pool " + node.pool() + ", ")
                + Prose.amount(Resources.CPU, node.allocatable().get(Resources.CPU)) + " cpu)";
    }

    /** The {@code nodePools} setting that declares nodes like this one, as many as there are now. */
    String setting() {
        Map<String, String> labels = new TreeMap<>(node.labels());
        labels.entrySet().removeIf(label -> {
            String key = Labels.stable(label.getKey());
            return STANDARD.contains(key)
                    || key.startsWith("topology.")
                    || label.getValue().equals(node.name());
        });
        ObjectNode pool = Json.NODES
                .objectNode()
                .put("name", node.pool().isEmpty() ? "like-" + node.name() : node.pool())
                .put(
                        "maxNodes",
                        view.nodes().matchingAll(Requirement.equal(labels)).size());
        pool.set("labels", Json.tree(labels));
        for (Taint taint : node.taints()) {
            if (taint.blocks() && !view.passes(taint)) {
                pool.withArrayProperty("taints")
                        .addObject()
                        .put("key", taint.key())
                        .put("value", taint.value())
                        .put("effect", taint.effect());
            }
        }
        node.allocatable().amounts().forEach((name, amount) -> {
            if (!amount.isZero()) {
                pool.withObjectProperty("allocatable").put(name, amount.toString());
            }
        });
        return "nodePools: [" + Json.text(pool) + "]";
    }
}
