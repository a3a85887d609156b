package io.schedlint.engine.kinds;

import io.schedlint.model.Kind;
import io.schedlint.model.workload.Workload;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Every kind that is judged. */
public final class WorkloadKinds {
    private static final WorkloadKind PLAIN =
            new WorkloadKind(Kind.REPLICA_SET, "replicasets", "rs", WorkloadKind.USUAL);

    public static final List<WorkloadKind> ALL = List.of(
            new PodKind(),
            new DeploymentKind(),
            PLAIN,
            new StatefulSetKind(),
            new DaemonSetKind(),
            new JobKind(),
            new CronJobKind());

    private static final Map<Kind, WorkloadKind> BY_KIND =
            ALL.stream().collect(Collectors.toUnmodifiableMap(WorkloadKind::kind, kind -> kind));

    private WorkloadKinds() {}

    /** Kinds that are only data all behave alike: where their fields are travels with their pod sets. */
    public static WorkloadKind of(Kind kind) {
        return BY_KIND.getOrDefault(kind, PLAIN);
    }

    public static WorkloadKind of(Workload workload) {
        return of(workload.kind());
    }
}
