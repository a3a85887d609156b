package io.schedlint.engine.kinds;

import io.schedlint.model.Kind;
import io.schedlint.model.workload.OperatorPodSet;
import io.schedlint.model.workload.Workload;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds what the controller of a workload does. */
public final class WorkloadKinds {
    private static final WorkloadKind REPLICA_SET = new ReplicaSetKind();

    private static final Map<Kind, WorkloadKind> BUILT_IN = Map.of(
            Kind.POD, new PodKind(),
            Kind.DEPLOYMENT, new DeploymentKind(),
            Kind.STATEFUL_SET, new StatefulSetKind(),
            Kind.DAEMON_SET, new DaemonSetKind(),
            Kind.JOB, new JobKind(),
            Kind.CRON_JOB, new CronJobKind());

    private static final List<OperatedKind> OPERATED =
            Stream.of(OperatorPodSet.Runs.values()).map(OperatedKind::new).toList();

    private WorkloadKinds() {}

    public static WorkloadKind of(Workload workload) {
        OperatorPodSet operated = workload.operated();
        return operated == null
                ? BUILT_IN.getOrDefault(workload.kind(), REPLICA_SET)
                : OPERATED.get(operated.runs().ordinal());
    }
}
