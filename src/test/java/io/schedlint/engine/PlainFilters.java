package io.schedlint.engine;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Quota and the scheduler's filters for {@link PlainSearch}, as slowly and simply as can be. Every rule selects app=web. */
record PlainFilters(List<JsonNode> nodes, List<Running> running, boolean isIdle, boolean isDaemonSet) {
    record Running(JsonNode spec, String app, String node) {}

    private static final String ANTI_AFFINITY =
            "/affinity/podAntiAffinity/requiredDuringSchedulingIgnoredDuringExecution/0/topologyKey";

    static boolean isTarget(JsonNode pod, JsonNode node) {
        return selects(pod, node) && tolerates(pod, node, true);
    }

    static boolean reaches(JsonNode volume, JsonNode node) {
        JsonNode condition = volume.at("/spec/nodeAffinity/required/nodeSelectorTerms/0/matchExpressions/0");
        return label(node, condition.get("key").asText())
                .equals(condition.at("/values/0").asText());
    }

    boolean mayShare(JsonNode volume, JsonNode node) {
        boolean isForOnePod = volume.at("/spec/accessModes/0").asText().equals("ReadWriteOncePod");
        return reaches(volume, node) && !(isForOnePod && running.stream().anyMatch(other -> other.spec.has("volumes")));
    }

    boolean isWithin(JsonNode quota, JsonNode pod) {
        JsonNode hard = quota.at("/spec/hard");
        return hard.has("pods")
                ? running.size() < hard.get("pods").asInt()
                : cpu(pod)
                                + running.stream()
                                        .mapToLong(other -> cpu(other.spec))
                                        .sum()
                        <= millis(hard.get("requests.cpu"));
    }

    boolean admits(JsonNode pod, JsonNode node) {
        List<Running> here = on(node).toList();
        return selects(pod, node)
                && tolerates(pod, node, isIdle || isDaemonSet)
                && here.size() < node.at("/status/allocatable/pods").asInt()
                && cpu(pod) + here.stream().mapToLong(other -> cpu(other.spec)).sum()
                        <= millis(node.at("/status/allocatable/cpu"))
                && !(hasPort(pod) && here.stream().anyMatch(other -> hasPort(other.spec)))
                && nodes.stream()
                        .allMatch(near -> on(near).noneMatch(other -> (other.app.equals("web")
                                        && share(
                                                node,
                                                near,
                                                pod.at(ANTI_AFFINITY).asText()))
                                || share(
                                        node, near, other.spec.at(ANTI_AFFINITY).asText())))
                && pod.path("topologySpreadConstraints").valueStream().allMatch(rule -> spreads(pod, rule, node));
    }

    private boolean spreads(JsonNode pod, JsonNode rule, JsonNode node) {
        String key = rule.get("topologyKey").asText();
        Map<String, Long> counts = new HashMap<>();
        for (JsonNode each : nodes) {
            // A daemon's pod selects its one node by name.
            boolean isSelected = isDaemonSet ? each.equals(node) : selects(pod, each);
            if (!label(each, key).isEmpty()
                    && (isSelected || rule.has("nodeAffinityPolicy"))
                    && (!rule.has("nodeTaintsPolicy") || tolerates(pod, each, isIdle || isDaemonSet))) {
                counts.merge(
                        label(each, key),
                        on(each).filter(other -> other.app.equals("web")).count(),
                        Long::sum);
            }
        }
        long least = counts.size() < rule.path("minDomains").asInt(1)
                ? 0
                : counts.values().stream().min(Long::compare).orElseThrow();
        return !label(node, key).isEmpty()
                && counts.get(label(node, key)) + 1 - least
                        <= rule.get("maxSkew").asInt();
    }

    private Stream<Running> on(JsonNode node) {
        return running.stream().filter(other -> other.node.equals(PlainSearch.name(node)));
    }

    private static boolean selects(JsonNode pod, JsonNode node) {
        return pod.path("nodeSelector")
                .propertyStream()
                .allMatch(nodeRequirement -> label(node, nodeRequirement.getKey())
                        .equals(nodeRequirement.getValue().asText()));
    }

    private static boolean tolerates(JsonNode pod, JsonNode node, boolean bearsPressure) {
        return node.at("/spec/taints").valueStream().allMatch(taint -> switch (taint.get("key")
                .asText()) {
            case "dedicated" -> pod.has("tolerations");
            case "node.kubernetes.io/memory-pressure" -> bearsPressure;
            default -> taint.get("effect").asText().equals("PreferNoSchedule");
        });
    }

    private static boolean share(JsonNode one, JsonNode other, String key) {
        return !label(one, key).isEmpty() && label(one, key).equals(label(other, key));
    }

    private static String label(JsonNode node, String key) {
        return node.at("/metadata/labels").path(key).asText();
    }

    private static boolean hasPort(JsonNode pod) {
        return pod.at("/containers/0").has("ports");
    }

    private static long cpu(JsonNode pod) {
        return millis(pod.at("/containers/0/resources/requests/cpu"));
    }

    private static long millis(JsonNode amount) {
        String text = amount.asText();
        return text.endsWith("m") ? Long.parseLong(text.replace("m", "")) : 1000 * Long.parseLong(text);
    }
}
