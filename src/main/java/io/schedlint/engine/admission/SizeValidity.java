package io.schedlint.engine.admission;

import io.schedlint.engine.refusal.Refusal;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.Container;
import io.schedlint.model.pod.Sizing;
import java.util.ArrayList;
import java.util.List;

/** Validates pod-level against container resources, which may conflict only after defaults are filled in. */
final class SizeValidity {
    private SizeValidity() {}

    static List<Refusal> refusals(Sizing sizing, Sizing written) {
        if (!sizing.hasPodLevelResources()) {
            return List.of();
        }
        List<Refusal> refusals = new ArrayList<>();
        Resources summed = sizing.containerPeak(Container::requests);
        sizing.podRequests().amounts().forEach((resource, request) -> {
            boolean isLimit = !written.podRequests().has(resource);
            Quantity most = isLimit && sizing.podLimits().get(resource).compareTo(request) < 0
                    ? sizing.podLimits().get(resource)
                    : request;
            if (summed.get(resource).exceeds(most)) {
                refusals.add(new Refusal.RequestsAbovePodLevel(resource, summed.get(resource), isLimit, most));
            }
        });
        for (Container container : sizing.containers()) {
            sizing.podLimits().amounts().forEach((resource, limit) -> {
                if (container.limits().get(resource).exceeds(limit)) {
                    refusals.add(new Refusal.LimitAbovePodLevel(
                            container.name(), resource, container.limits().get(resource), limit));
                }
            });
        }
        return refusals;
    }
}
