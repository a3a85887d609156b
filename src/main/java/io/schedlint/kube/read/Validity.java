package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.model.Kind;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.Container;
import io.schedlint.model.pod.Sizing;
import io.schedlint.model.pod.Toleration;
import io.schedlint.model.workload.Strategy;
import io.schedlint.model.workload.Workload;

/** The API server's rules that relate two fields, and that a fix could break by changing one of them. */
final class Validity {
    private Validity() {}

    static boolean holds(Workload workload, JsonNode document) {
        Sizing sizing = workload.template().spec().sizing();
        for (Container container : sizing.allContainers()) {
            if (!isWithinLimits(container.requests(), container.limits())) {
                return false;
            }
        }
        JsonNode spec = document.at(workload.specPointer());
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
        for (Toleration toleration : workload.template().spec().nodeRules().tolerations()) {
            if (toleration.anyValue()
                    ? !toleration.value().isEmpty()
                    : toleration.key().isEmpty()) {
                return false;
            }
        }
        return !sizing.containers().isEmpty()
                && isWithinLimits(sizing.podRequests(), sizing.podLimits())
                && canRoll(workload, document);
    }

    private static boolean isWithinLimits(Resources requests, Resources limits) {
        for (String name : requests.names()) {
            int order = requests.get(name).compareTo(limits.get(name));
            boolean exact = Resources.isExtended(name) || Resources.isHugePages(name);
            if (exact ? order != 0 : order > 0 && limits.has(name)) {
                return false;
            }
        }
        return true;
    }

    private static boolean canRoll(Workload workload, JsonNode document) {
        Strategy strategy = workload.strategy();
        boolean surges = strategy.maxSurge().amount() > 0;
        boolean frees = strategy.maxUnavailable().amount() > 0;
        return switch (strategy.type()) {
            case ROLLING -> workload.kind() == Kind.DAEMON_SET ? surges != frees : surges || frees;
            case RECREATE -> !document.at("/spec/strategy").hasNonNull("rollingUpdate");
            case ON_DELETE -> true;
        };
    }
}
