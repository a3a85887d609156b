package io.schedlint.engine.admission;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.Kind;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.Container;
import io.schedlint.model.pod.Sizing;
import io.schedlint.model.policy.LimitRange;
import io.schedlint.model.workload.VerticalScaler;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Replaces a pod's requests as the admission controller of a VerticalPodAutoscaler does. */
public final class VerticalScaling {
    private static final Resources SMALLEST =
            Resources.of(Map.of(Resources.CPU, new Quantity(1, false), Resources.MEMORY, Quantity.of(1)));

    private VerticalScaling() {}

    /** The autoscaler that has a recommendation for one of the workload's containers and applies it; else null. */
    public static @Nullable VerticalScaler scalerOf(ClusterView view, Workload workload) {
        Sizing sizing = workload.template().spec().sizing();
        for (VerticalScaler scaler : view.list(Kind.VERTICAL_AUTOSCALER, workload.namespace(), VerticalScaler.class)) {
            if (scaler.target().equals(workload.key())
                    && !sizing.hasPodLevelResources()
                    && sizing.containers().stream()
                            .anyMatch(container ->
                                    !scaler.requestsFor(container.name()).isEmpty())) {
                return scaler;
            }
        }
        return null;
    }

    /**
     * The view once the workload's recommendation has fallen as far as it can. Only a failure on that view is a proof.
     * Returns null if there is no recommendation, or if it is that low already.
     */
    public static @Nullable ClusterView withLowestRecommendation(ClusterView view, Workload workload) {
        VerticalScaler scaler = scalerOf(view, workload);
        if (scaler == null) {
            return null;
        }
        Map<String, Resources> lowest = new HashMap<>(scaler.recommended());
        lowest.replaceAll((container, target) -> SMALLEST);
        return lowest.equals(scaler.recommended())
                ? null
                : view.edit().put(scaler.recommending(lowest)).build();
    }

    /** @param defaulted the pod's resources with the LimitRanges' defaults, which are filled in before any webhook is called */
    static Sizing apply(VerticalScaler scaler, Sizing defaulted, List<LimitRange> ranges) {
        Resources min = Resources.NONE;
        Resources max = Resources.NONE;
        for (LimitRange range : ranges) {
            for (LimitRange.Item item : range.items()) {
                if (item.type().equals("Container")) {
                    min = min.max(item.min());
                    max = max.orElse(item.max());
                }
            }
        }
        List<Container> containers = new ArrayList<>();
        for (Container container : defaulted.containers()) {
            containers.add(scaled(scaler, container, min, max));
        }
        return Sizing.of(containers, defaulted.initContainers(), Resources.NONE, Resources.NONE, defaulted.overhead());
    }

    /** A limit keeps its ratio to the request, and both stay within the LimitRanges. */
    private static Container scaled(VerticalScaler scaler, Container container, Resources min, Resources max) {
        Resources recommended = scaler.requestsFor(container.name());
        Resources requests = container.requests();
        Resources limits = container.limits();
        for (String resource : recommended.names()) {
            Quantity request = recommended.get(resource).max(min.get(resource));
            Quantity limit = limits.get(resource);
            if (!limit.isZero() && scaler.policyFor(container.name()).scalesLimits()) {
                Quantity before = requests.get(resource).isZero() ? limit : requests.get(resource);
                double ratio = (double) limit.millis() / before.millis();
                limit = times(resource, request, ratio).max(request);
                if (max.has(resource) && limit.exceeds(max.get(resource))) {
                    limit = max.get(resource);
                    request = times(resource, limit, 1 / ratio).max(min.get(resource));
                }
                limits = limits.with(resource, limit);
            }
            requests = requests.with(resource, !limit.isZero() && request.exceeds(limit) ? limit : request);
        }
        return container.withResources(requests, limits);
    }

    private static Quantity times(String resource, Quantity amount, double factor) {
        long millis = (long) (amount.millis() * factor);
        return new Quantity(resource.equals(Resources.CPU) ? millis : millis - millis % 1000, amount.binary());
    }
}
