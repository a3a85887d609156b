package io.schedlint.engine.kinds;

import io.schedlint.model.Kind;
import io.schedlint.model.workload.Operated;
import io.schedlint.model.workload.Workload;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Kubernetes' own kinds of workload. An operator's are data, which travels with their pod sets. */
public final class WorkloadKinds {
    private static final WorkloadKind PLAIN =
            new WorkloadKind(Kind.REPLICA_SET, "replicasets", "rs", WorkloadKind.USUAL);

    public static final List<WorkloadKind> ALL = List.of(
            new PodKind(),
            new DeploymentKind(),
            PLAIN,
            new WorkloadKind(new Kind("", "ReplicationController"), "replicationcontrollers", "rc", WorkloadKind.USUAL),
            new StatefulSetKind(),
            new DaemonSetKind(),
            new JobKind(),
            new CronJobKind());

    private static final Map<Kind, WorkloadKind> BY_KIND =
            ALL.stream().collect(Collectors.toUnmodifiableMap(WorkloadKind::kind, kind -> kind));

    private static final List<OperatedKind> OPERATED =
            Stream.of(Operated.Runs.values()).map(OperatedKind::new).toList();

    private WorkloadKinds() {}

    public static WorkloadKind of(Kind kind) {
        return BY_KIND.getOrDefault(kind, PLAIN);
    }

    public static WorkloadKind of(Workload workload) {
        Operated operated = workload.operated();
        return operated == null
                ? of(workload.kind())
                : OPERATED.get(operated.runs().ordinal());
    }
}
