package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Field;
import io.schedlint.model.Resources;
import io.schedlint.model.workload.OperatorPodSet;
import java.util.List;

/** What Knative Serving does with a Service. */
final class KnativeDefaults {
    static final String FIELDS = """
            spec{template{metadata{annotations{~min-scale ~minScale ~initial-scale ~initialScale ~max-scale ~maxScale
            ~-resource-request}}}}""";

    private KnativeDefaults() {}

    static void service(Projection service) {
        for (PodSetBuilder pod : service.sets) {
            pod.rules.add(OperatorPodSet.Rule.HAS_CONFIGURED_DEFAULTS);
            Field annotations = service.resource.at(pod.template + "/metadata/annotations");
            int least = Math.max(1, Math.max(scale(annotations, "min"), scale(annotations, "initial")));
            int most = scale(annotations, "max");
            pod.replicas = most > 0 ? Math.min(least, most) : least;
            JsonNode containers = pod.at("/spec/containers");
            for (int index = 0; containers.isArray() && index < containers.size(); index++) {
                if (containers.get(index) instanceof ObjectNode container
                        && container.path("name").asText("").isEmpty()) {
                    container.put("name", "user-container" + (containers.size() > 1 ? "-" + index : ""));
                }
            }
            for (String resource : List.of(Resources.CPU, Resources.MEMORY, Resources.EPHEMERAL_STORAGE)) {
                Field request = annotations.get("queue.sidecar.serving.knative.dev/" + resource + "-resource-request");
                if (request.isPresent()) {
                    pod.take(pod.container("queue-proxy") + "/resources/requests/" + resource, request.pointer());
                }
            }
        }
    }

    /** Each of these annotations has two spellings. Returns zero if it is absent. */
    private static int scale(Field annotations, String which) {
        String key = "autoscaling.knative.dev/" + which;
        return annotations
                .get(key + "-scale")
                .or(annotations.get(key + "Scale"))
                .node()
                .asInt(0);
    }
}
