package io.schedlint.engine.kinds;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.workload.Workload;

/** Keeps a number of pods and replaces none. A ReplicationController does the same. */
final class ReplicaSetKind implements WorkloadKind, AdoptsOrphans {
    @Override
    public OwnPods orphans(ClusterView view, Workload created) {
        return OwnPods.sorted(AdoptsOrphans.matchingPods(view, created), unused -> true);
    }
}
