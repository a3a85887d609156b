package io.schedlint.rightsize;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.Owners;
import io.schedlint.kube.usage.PodUse;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Pod;
import io.schedlint.workloads.TopLevelWorkloads;
import io.schedlint.workloads.WorkloadName;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the containers of each workload use.
 *
 * @param view the cluster, with a {@link PodUse} for each pod that was measured
 * @param history null if usage comes from one sample
 */
public record UsageReadings(ClusterView view, @Nullable HistoryCoverage history, Map<Key, Reading> containers) {
    public record Key(WorkloadName workload, String container) {}

    /**
     * A container's usage in the workload's busiest pod.
     *
     * @param cpu in millicores: the 95th percentile, or the sample
     * @param memory in bytes: the peak, or the sample
     * @param covered how much history the container has; zero for a sample
     * @param isEnough whether there is enough data to base a suggestion on
     */
    public record Reading(long cpu, long memory, Duration covered, boolean isEnough) {
        Reading or(Reading other) {
            return new Reading(
                    Math.max(cpu, other.cpu), Math.max(memory, other.memory), covered, isEnough || other.isEnough);
        }
    }

    /** Reads the samples in the view. A pod that is not ready may be idle for that reason alone. */
    public static UsageReadings sampled(ClusterView view) {
        TopLevelWorkloads workloads = new TopLevelWorkloads(view);
        Map<Key, Reading> containers = new HashMap<>();
        for (PodUse use : view.list(PodUse.KIND, PodUse.class)) {
            Pod pod = view.find(new ObjectKey(Kind.POD, use.namespace(), use.name()), Pod.class);
            if (pod != null && pod.isPlaced()) {
                WorkloadName workload = workloads.topLevelNameOf(Owners.controllerOf(view, pod));
                use.containers()
                        .forEach(part -> containers.merge(
                                new Key(workload, part.container()),
                                new Reading(part.cpu(), part.memory(), Duration.ZERO, pod.ready()),
                                Reading::or));
            }
        }
        return new UsageReadings(view, null, containers);
    }

    public boolean isOneSample() {
        return history == null;
    }
}
