package io.schedlint.kube.usage;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Saturating;
import io.schedlint.model.pod.Pod;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The usage of a pod's containers: one PodMetrics, or averages over time. A view may hold one for each pod. */
public record PodUse(String namespace, String name, List<Part> containers) implements ClusterObject {
    public static final Kind KIND = new Kind("metrics.k8s.io", "PodMetrics");

    /**
     * @param cpu in millicores
     * @param memory in bytes
     */
    public record Part(String container, long cpu, long memory) {}

    @Override
    public ObjectKey key() {
        return new ObjectKey(KIND, namespace, name);
    }

    public static @Nullable PodUse of(ClusterView view, Pod pod) {
        return view.find(new ObjectKey(KIND, pod.namespace(), pod.name()), PodUse.class);
    }

    public long cpu() {
        return containers.stream().mapToLong(Part::cpu).reduce(0, Saturating::add);
    }

    public long memory() {
        return containers.stream().mapToLong(Part::memory).reduce(0, Saturating::add);
    }
}
