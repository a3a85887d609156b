package io.schedlint.engine.kinds;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.Revision;
import io.schedlint.model.workload.Workload;
import java.util.List;

/** A pod without a controller. */
final class PodKind implements WorkloadKind {
    @Override
    public OwnPods ownPods(ClusterView view, Workload stored, Revision wanted) {
        Pod pod = view.find(stored.key(), Pod.class);
        return OwnPods.sorted(pod == null ? List.of() : List.of(pod), unused -> true);
    }
}
