package io.schedlint.model.policy;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.IntOrPercent;
import org.jspecify.annotations.Nullable;

/**
 * A PodDisruptionBudget.
 *
 * @param selector null selects no pod
 * @param evictsUnhealthyPods {@code unhealthyPodEvictionPolicy: AlwaysAllow}
 */
public record DisruptionBudget(
        String namespace,
        String name,
        @Nullable LabelSelector selector,
        @Nullable IntOrPercent minAvailable,
        @Nullable IntOrPercent maxUnavailable,
        boolean evictsUnhealthyPods)
        implements ClusterObject {
    @Override
    public ObjectKey key() {
        return new ObjectKey(Kind.POD_DISRUPTION_BUDGET, namespace, name);
    }
}
