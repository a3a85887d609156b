package io.schedlint.engine.kinds;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.Kind;
import io.schedlint.model.manifest.Fields;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.PodSet;
import io.schedlint.model.workload.Revision;
import io.schedlint.model.workload.Workload;
import java.util.List;

/** A pod without a controller, which is its own template. */
final class PodKind extends WorkloadKind {
    PodKind() {
        super(Kind.POD, "pods", "po", PodSet.Source.BARE_POD);
    }

    @Override
    public Integer replicas(Fields document, PodSet.Source source) {
        return 1;
    }

    @Override
    public boolean isMutable(String pointer) {
        return false;
    }

    @Override
    public OwnPods ownPods(ClusterView view, Workload stored, Revision wanted) {
        Pod pod = view.find(stored.key(), Pod.class);
        return OwnPods.sorted(pod == null ? List.of() : List.of(pod), unused -> true);
    }
}
