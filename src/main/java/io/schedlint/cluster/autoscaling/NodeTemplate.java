package io.schedlint.cluster.autoscaling;

import io.schedlint.model.node.Taint;
import java.util.List;

/**
 * The nodes that a pool is known to be able to add. A promise rests only on these. Its {@link Pool.Shape} says what else
 * cannot be ruled out.
 */
public sealed interface NodeTemplate permits NodePoolTemplate, NodeGroupTemplate {
    /** The labels that the autoscaler expects on a new node. */
    NodeLabels labels();

    /** The taints that the autoscaler requires a pod to tolerate. */
    List<Taint> taints();

    /** The machines that can have these labels, cheapest first. */
    List<Machine> machines(NodeLabels wanted);

    /** The values that a new node is known to be able to have for a key, among those wanted. */
    List<String> values(String key, NodeLabels wanted);

    /** Whether the pool may have machines with these labels besides the known ones. */
    boolean mayHaveOtherMachines(NodeLabels wanted);

    /** Whether a new node may have values for the key besides the known ones. */
    boolean mayHaveOtherValues(String key);

    /** Whether a new node may lack some of the {@link #taints}. */
    boolean mayLackTaints();
}
