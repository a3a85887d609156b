package io.schedlint.engine.kinds;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.workload.Workload;

/** A ReplicaSet or ReplicationController keeps a number of pods running, and replaces none on an update. */
final class ReplicaSetKind implements WorkloadKind, AdoptsOrphans {
    @Override
    public OwnPods orphans(ClusterView view, Workload created) {
        return OwnPods.sorted(AdoptsOrphans.matchingPods(view, created), unused -> true);
    }
}
