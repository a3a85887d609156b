package io.schedlint.engine.kinds;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.List;

/** Implemented by the kinds that adopt existing pods when created, as after {@code --cascade=orphan}. */
interface AdoptsOrphans {
    OwnPods orphans(ClusterView view, Workload created);

    /** The pods that have no owner and match the workload's selector. */
    static List<Pod> matchingPods(ClusterView view, Workload created) {
        LabelSelector selector = created.template().selector();
        List<Pod> pods = new ArrayList<>();
        if (selector != null && !selector.requirements().isEmpty()) {
            view.pods().ownerless(created.namespace()).forEach((labels, alike) -> {
                if (selector.matches(labels)) {
                    pods.addAll(alike);
                }
            });
        }
        return pods;
    }
}
