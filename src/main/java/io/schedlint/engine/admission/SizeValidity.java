package io.schedlint.engine.admission;

import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.Container;
import io.schedlint.model.pod.Sizing;
import java.util.ArrayList;
import java.util.List;

/** The rules between requests and limits that a pod may break only once its defaults are filled in. */
final class SizeValidity {
    private SizeValidity() {}

    /** @param spec the JSON Pointer of the pod's spec */
    static List<Refusal> refusals(Sizing sizing, Sizing written, String spec) {
        if (!sizing.hasPodLevelResources()) {
            return List.of();
        }
        List<String> problems = new ArrayList<>();
        Resources summed = sizing.containerPeak(Container::requests);
        sizing.podRequests().amounts().forEach((resource, request) -> {
            String side = written.podRequests().has(resource) ? "request" : "limit";
            Quantity most =
                    side.equals("limit") && sizing.podLimits().get(resource).compareTo(request) < 0
                            ? sizing.podLimits().get(resource)
                            : request;
            if (summed.get(resource).exceeds(most)) {
                problems.add("its containers request %s %s with their defaults, and the pod's own %s comes to %s"
                        .formatted(resource, summed.get(resource), side, most));
            }
        });
        for (Container container : sizing.containers()) {
            sizing.podLimits().amounts().forEach((resource, limit) -> {
                if (container.limits().get(resource).exceeds(limit)) {
                    problems.add("container %s has the %s limit %s with its defaults, and the pod's own limit is %s"
                            .formatted(
                                    container.name(),
                                    resource,
                                    container.limits().get(resource),
                                    limit));
                }
            });
        }
        return problems.stream()
                .<Refusal>map(problem -> new Refusal.Invalid(
                        spec + "/resources",
                        problem,
                        "raise the pod's, or state lower ones for the containers, which otherwise get a LimitRange's defaults",
                        Refusal.Weight.LASTING))
                .toList();
    }
}
