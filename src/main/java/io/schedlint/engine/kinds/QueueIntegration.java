package io.schedlint.engine.kinds;

import io.schedlint.model.Kind;
import io.schedlint.model.workload.Workload;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How Kueue handles a kind of workload.
 *
 * @param framework the name that enables it in Kueue's Configuration
 */
public record QueueIntegration(String framework, Unit unit) {
    /** What Kueue admits at a time. */
    public enum Unit {
        WHOLE,
        EACH_POD,
        /** Kueue has its own idea of the kind's pods, which schedlint does not follow. */
        UNKNOWN
    }

    public static final QueueIntegration JOB = new QueueIntegration("batch/job", Unit.WHOLE);

    private static final Map<Kind, QueueIntegration> BY_KIND = Map.of(
            Kind.JOB,
            JOB,
            Kind.CRON_JOB,
            JOB,
            Kind.POD,
            new QueueIntegration("pod", Unit.WHOLE),
            Kind.DEPLOYMENT,
            new QueueIntegration("deployment", Unit.EACH_POD),
            Kind.STATEFUL_SET,
            new QueueIntegration("statefulset", Unit.UNKNOWN),
            new Kind("jobset.x-k8s.io", "JobSet"),
            new QueueIntegration("jobset.x-k8s.io/jobset", Unit.WHOLE),
            new Kind("ray.io", "RayJob"),
            new QueueIntegration("ray.io/rayjob", Unit.WHOLE),
            new Kind("ray.io", "RayCluster"),
            new QueueIntegration("ray.io/raycluster", Unit.WHOLE),
            new Kind("kubeflow.org", "PyTorchJob"),
            new QueueIntegration("kubeflow.org/pytorchjob", Unit.WHOLE));

    /** Null for a kind that Kueue knows only by its pods. Any custom kind may have an integration. */
    public static @Nullable QueueIntegration of(Workload workload) {
        Kind kind = workload.kind();
        return BY_KIND.containsKey(kind) || workload.operated() == null
                ? BY_KIND.get(kind)
                : new QueueIntegration(kind.group() + "/" + kind.title().toLowerCase(Locale.ROOT), Unit.UNKNOWN);
    }

    /** The integration that queues a workload's pods one by one, if nothing queues the workload itself. */
    public static QueueIntegration ofPods(Workload workload) {
        boolean areKnown =
                !WorkloadKinds.of(workload).isDaemonSet() && workload.source().isExact();
        return new QueueIntegration("pod", areKnown ? Unit.EACH_POD : Unit.UNKNOWN);
    }
}
