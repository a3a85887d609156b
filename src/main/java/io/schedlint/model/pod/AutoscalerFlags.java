package io.schedlint.model.pod;

/**
 * The limits that a cluster-autoscaler pod was started with. Its status ConfigMap does not show them.
 *
 * @param maxNodesTotal 0 for no limit
 * @param expendablePriority no node is added for a pod of a lower priority
 */
public record AutoscalerFlags(int maxNodesTotal, int expendablePriority) {
    public static final AutoscalerFlags DEFAULTS = new AutoscalerFlags(0, -10);
}
