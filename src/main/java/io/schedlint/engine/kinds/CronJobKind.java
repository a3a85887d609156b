package io.schedlint.engine.kinds;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.schema.KindSchemas;
import io.schedlint.model.Kind;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.Revision;
import io.schedlint.model.workload.Workload;
import java.util.List;

/** A CronJob is judged by the Job of its next run. */
final class CronJobKind extends JobKind {
    @Override
    public Kind child() {
        return Kind.JOB;
    }

    /** A run's pods finish by themselves, and the next run starts afresh. */
    @Override
    public OwnPods ownPods(ClusterView view, Workload stored, Revision wanted) {
        List<Pod> pods = view.ownedBy(stored).stream()
                .flatMap(job -> OwnPods.ownedDirectly(view, job).stream())
                .toList();
        return new OwnPods(List.of(), List.of(), pods);
    }

    @Override
    public boolean startsAtOnce() {
        return false;
    }

    @Override
    public long desiredPods(ClusterView view, Workload stored) {
        return view.ownedBy(stored).stream()
                .mapToLong(job -> super.desiredPods(view, job))
                .sum();
    }

    @Override
    public List<String> objectsCreatedFirst(ClusterView view, Workload workload) {
        return List.of(KindSchemas.of(child()).names().quotaName());
    }
}
