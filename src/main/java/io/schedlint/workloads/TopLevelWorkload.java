package io.schedlint.workloads;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.List;

/**
 * A workload at the top of a chain of owners. Reports have one row for each.
 *
 * @param parts the workload, split by pod set; for an unknown controller, the pods or ReplicaSets that it owns
 * @param made for a custom resource, the workloads and pods that its operator has created for it
 */
public record TopLevelWorkload(WorkloadName name, List<Workload> parts, List<Workload> made) {
    public TopLevelWorkload(WorkloadName name, List<Workload> parts) {
        this(name, parts, List.of());
    }

    public static TopLevelWorkload of(Workload workload) {
        return new TopLevelWorkload(WorkloadName.of(workload.key()), workload.bySet());
    }

    /** Uses what the operator created, if anything: a resource's templates are a lower bound and lack the volumes. */
    public TopLevelWorkload asCreated() {
        return made.isEmpty() ? this : new TopLevelWorkload(name, made);
    }

    public boolean isUnknownController() {
        return !name.equals(WorkloadName.of(parts.get(0).key()));
    }

    public boolean isBarePod() {
        return !isUnknownController() && parts.get(0).isBarePod();
    }

    public boolean isDaemonSet() {
        return WorkloadKinds.of(parts.get(0)).isDaemonSet();
    }

    /** Whether a controller would recreate its pods on other nodes if their nodes were lost. */
    public boolean isMovable() {
        return !isBarePod() && !isDaemonSet();
    }

    /** The workload's pods, except those that are terminating. */
    public List<Pod> pods(ClusterView view) {
        List<Pod> pods = new ArrayList<>();
        for (Workload part : asCreated().parts) {
            pods.addAll(OwnPods.of(view, part).all());
        }
        pods.removeIf(Pod::terminating);
        return pods;
    }
}
