package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.model.workload.Unmodelled;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds required pod affinity and spread rules that depend on a label that the pod lacks and its operator may add. */
final class PodRuleUncertainties {
    private static final String REQUIRED = "/requiredDuringSchedulingIgnoredDuringExecution";

    private PodRuleUncertainties() {}

    /** @param operatorLabels the keys that the operator is known to set */
    static void find(PodSetBuilder pod, KeyPatterns operatorLabels) {
        List<JsonNode> rules = new ArrayList<>();
        pod.at(PodSetBuilder.ANTI_AFFINITY + REQUIRED).forEach(rules::add);
        pod.at("/spec/topologySpreadConstraints")
                .valueStream()
                .filter(rule -> !rule.path("whenUnsatisfiable").asText().equals("ScheduleAnyway"))
                .forEach(rules::add);
        // Without such a label, the rule would match more pods than it really does.
        report(rules.stream().flatMap(PodRuleUncertainties::narrowingKeys), pod, Unmodelled.Reach.EVERYTHING);
        // With such a label, the rule may select the pod's own replicas.
        report(
                rules.stream()
                        .flatMap(PodRuleUncertainties::selectedKeys)
                        .filter(key -> operatorLabels.matches(key) || pod.possibleLabels.contains(key)),
                pod,
                Unmodelled.Reach.HOLDS_BACK);
        // With such a label, the pod may satisfy its own affinity.
        report(
                pod.at("/spec/affinity/podAffinity" + REQUIRED)
                        .valueStream()
                        .flatMap(PodRuleUncertainties::selectedKeys),
                pod,
                Unmodelled.Reach.HOLDS_BACK);
    }

    private static Stream<String> narrowingKeys(JsonNode rule) {
        Stream<JsonNode> excluding = rule.at("/labelSelector/matchExpressions")
                .valueStream()
                .filter(expression -> expression.path("operator").asText().contains("Not"))
                .map(expression -> expression.path("key"));
        return Stream.of(
                        rule.path("matchLabelKeys").valueStream(),
                        rule.path("mismatchLabelKeys").valueStream(),
                        excluding)
                .flatMap(keys -> keys)
                .map(JsonNode::asText);
    }

    private static Stream<String> selectedKeys(JsonNode rule) {
        return Stream.concat(
                rule.at("/labelSelector/matchLabels").propertyStream().map(Map.Entry::getKey),
                rule.at("/labelSelector/matchExpressions").findValuesAsText("key").stream());
    }

    private static void report(Stream<String> keys, PodSetBuilder pod, Unmodelled.Reach reach) {
        keys.filter(key -> !pod.at("/metadata/labels").has(key))
                .findFirst()
                .ifPresent(key -> pod.uncertainty(
                        pod.template + "/spec",
                        "a pod affinity, anti-affinity or spread rule uses the label " + key
                                + ", which the operator may set",
                        reach));
    }
}
