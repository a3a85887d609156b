package io.schedlint.engine.kinds;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.Kind;
import io.schedlint.model.storage.Claim;
import io.schedlint.model.workload.OperatorPodSet;
import io.schedlint.model.workload.Workload;

/** Completes a custom resource with what it takes from other objects. */
public final class Operators {

    private Operators() {}

    /** Fills in what a custom resource's template takes from other objects. Other workloads are unchanged. */
    public static Workload resolved(ClusterView view, Workload workload) {
        OperatorPodSet operated = workload.operated();
        if (operated == null) {
            return workload;
        }
        Workload templateSource = operated.templateSource() == null ? null : view.workload(operated.templateSource());
        if (templateSource != null) {
            return workload.withTemplate(
                    templateSource.podSets().get(0).template().usedWithLabels(operated.marks()));
        }
        // Operators name claims differently, but always after the resource. Existing claims are not created again.
        boolean mayHaveClaims = !workload.template().claims().isEmpty()
                && view.list(Kind.PERSISTENT_VOLUME_CLAIM, workload.namespace(), Claim.class).stream()
                        .anyMatch(claim -> claim.name().contains(workload.name()));
        return mayHaveClaims ? workload.withTemplate(workload.template().withoutClaims()) : workload;
    }
}
