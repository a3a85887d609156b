package io.schedlint.kube.usage;

import io.schedlint.cluster.ClusterView;
import io.schedlint.kube.api.Connection;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Saturating;
import io.schedlint.model.pod.Pod;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The total usage of the measured pods on each node. It keeps no samples, so it is small even for a large cluster. */
public final class NodeUse {
    /** In the units of {@link PodUse}. */
    public record Sum(long cpu, long memory, int pods) {
        public static final Sum NONE = new Sum(0, 0, 0);

        public Sum plus(Sum other) {
            return new Sum(Saturating.add(cpu, other.cpu), Saturating.add(memory, other.memory), pods + other.pods);
        }
    }

    private final Map<String, Sum> byNode = new HashMap<>();

    private NodeUse() {}

    /** From the samples that the view holds. */
    public static NodeUse of(ClusterView view) {
        NodeUse use = new NodeUse();
        view.list(PodUse.KIND, PodUse.class).forEach(sample -> use.add(view, sample));
        return use;
    }

    /**
     * From the metrics API, and empty if that does not answer.
     *
     * @param live null for a snapshot, which has its own samples
     */
    public static NodeUse of(ClusterView view, @Nullable Connection live) {
        if (live == null) {
            return of(view);
        }
        try {
            NodeUse use = new NodeUse();
            MetricsApi.samples(view, live, sample -> use.add(view, sample));
            return use;
        } catch (IOException e) {
            return new NodeUse();
        }
    }

    public boolean isEmpty() {
        return byNode.isEmpty();
    }

    public Sum on(String node) {
        return byNode.getOrDefault(node, Sum.NONE);
    }

    private void add(ClusterView view, PodUse sample) {
        Pod pod = view.find(new ObjectKey(Kind.POD, sample.namespace(), sample.name()), Pod.class);
        if (pod != null && pod.isPlaced()) {
            byNode.merge(pod.nodeName(), new Sum(sample.cpu(), sample.memory(), 1), Sum::plus);
        }
    }
}
