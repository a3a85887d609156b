package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.json.Field;
import io.schedlint.engine.kinds.schema.KindSchemas;
import io.schedlint.engine.kinds.schema.RolloutSchema;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.Container;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.Sizing;
import io.schedlint.model.pod.Toleration;
import io.schedlint.model.workload.Workload;

/** The API server's rules that relate two fields, and that a fix could break by changing one of them. */
final class FieldValidation {
    private FieldValidation() {}

    static boolean holds(Workload workload, Field document) {
        return workload.podSets().stream()
                        .allMatch(set -> holds(
                                set.template().spec(),
                                document.node().at(set.source().spec())))
                && RolloutSchema.of(KindSchemas.of(workload.kind()))
                        .isValid(workload.strategy(), new Workloads.Document(document));
    }

    private static boolean holds(PodSpec read, JsonNode spec) {
        Sizing sizing = read.sizing();
        for (Container container : sizing.allContainers()) {
            if (!isWithinLimits(container.requests(), container.limits())) {
                return false;
            }
        }

        JsonNode nodeAffinity = spec.at("/affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution");
        if (nodeAffinity.isObject() && nodeAffinity.path("nodeSelectorTerms").isEmpty()) {
            return false;
        }
        for (JsonNode constraint : spec.path("topologySpreadConstraints")) {
            if (constraint.hasNonNull("minDomains")
                    && constraint.path("whenUnsatisfiable").asText().equals("ScheduleAnyway")) {
                return false;
            }
        }
        for (Toleration toleration : read.nodeRules().tolerations()) {
            if (toleration.match() == Toleration.Match.EXISTS
                    ? !toleration.value().isEmpty()
                    : toleration.key().isEmpty()) {
                return false;
            }
        }
        return !sizing.containers().isEmpty() && isWithinLimits(sizing.podRequests(), sizing.podLimits());
    }

    private static boolean isWithinLimits(Resources requests, Resources limits) {
        for (String name : requests.names()) {
            int order = requests.get(name).compareTo(limits.get(name));
            boolean exact = Resources.isDevice(name);
            if (exact ? order != 0 : order > 0 && limits.has(name)) {
                return false;
            }
        }
        return true;
    }
}
