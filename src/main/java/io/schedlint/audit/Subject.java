package io.schedlint.audit;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.List;

/**
 * A top-level workload: what gets one row.
 *
 * @param parts the workload itself, by pod set; for a controller that schedlint does not know, the pods or ReplicaSets that it owns
 * @param made for a custom resource, the workloads and pods that its operator has made of it
 */
public record Subject(WorkloadName name, List<Workload> parts, List<Workload> made) {
    public Subject(WorkloadName name, List<Workload> parts) {
        this(name, parts, List.of());
    }

    public static Subject of(Workload workload) {
        return new Subject(WorkloadName.of(workload.key()), workload.bySet());
    }

    /** A custom resource's templates are only a lower bound on its real pods, and know nothing of their volumes. */
    public Subject asMade() {
        return made.isEmpty() ? this : new Subject(name, made);
    }

    public boolean isUnknownController() {
        return !name.equals(WorkloadName.of(parts.get(0).key()));
    }

    public boolean isBarePod() {
        return !isUnknownController() && parts.get(0).isBarePod();
    }

    public boolean isDaemon() {
        return WorkloadKinds.of(parts.get(0)).isDaemon();
    }

    /** Whether a controller would make its pods again on other nodes, if their own were lost. */
    public boolean isMovable() {
        return !isBarePod() && !isDaemon();
    }

    /** Those that are not on their way out. */
    public List<Pod> pods(ClusterView view) {
        List<Pod> pods = new ArrayList<>();
        for (Workload part : asMade().parts) {
            pods.addAll(OwnPods.of(view, part).all());
        }
        pods.removeIf(Pod::terminating);
        return pods;
    }
}
