package io.schedlint.cluster.nodes;

import io.schedlint.model.Resources;
import io.schedlint.model.Saturating;
import io.schedlint.model.pod.Pod;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The pods that hold resources on one node, with totals so that filters need not go through them.
 *
 * @param requested in the scheduler's units, with the number of pods as {@code pods}
 * @param volumes how many volumes the pods name, repeats included
 */
public record NodeLoad(List<Pod> pods, Map<String, Long> requested, int lowestPriority, int volumes) {
    public static final NodeLoad EMPTY = of(List.of());

    public static NodeLoad of(List<Pod> pods) {
        Map<String, Long> requested = new HashMap<>();
        requested.put(Resources.PODS, (long) pods.size());
        int lowestPriority = Integer.MAX_VALUE;
        int volumes = 0;
        for (Pod pod : pods) {
            Resources request = pod.spec().sizing().request();
            for (String resource : request.names()) {
                requested.merge(resource, request.count(resource), Saturating::add);
            }
            lowestPriority = Math.min(lowestPriority, pod.spec().priority().rank());
            volumes += pod.spec().volumes().size();
        }
        // Map.copyOf would take quadratic time for names with the same hash code.
        return new NodeLoad(pods, Collections.unmodifiableMap(requested), lowestPriority, volumes);
    }

    public long requested(String resource) {
        return requested.getOrDefault(resource, 0L);
    }
}
