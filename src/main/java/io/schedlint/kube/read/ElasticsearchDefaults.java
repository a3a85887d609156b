package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Field;
import io.schedlint.document.json.Json;
import io.schedlint.model.Effort;
import io.schedlint.model.Labels;
import io.schedlint.model.Resources;
import java.util.List;
import java.util.function.Function;

/** What Elastic Cloud on Kubernetes does with an Elasticsearch. */
final class ElasticsearchDefaults {
    static final String FIELDS = """
            spec{nodeSets{+{resources zoneAwareness{topologyKey zones}
            config{node.roles node.master node.data node{roles master data}}}}}""";

    private static final String DATA = "elasticsearch-data";
    private static final String SPREAD = "/spec/topologySpreadConstraints";
    private static final String NODE_AFFINITY = "/spec/affinity/nodeAffinity";

    private ElasticsearchDefaults() {}

    static void cluster(Projection cluster) {
        Field firstZones = cluster.sets.stream()
                .map(pod -> cluster.resource.at(pod.scope).get("zoneAwareness"))
                .filter(Field::isPresent)
                .findFirst()
                .orElse(null);
        for (PodSetBuilder pod : cluster.sets) {
            Field nodeSet = cluster.resource.at(pod.scope);
            size(pod, nodeSet.get("resources"));
            labelRoles(pod, nodeSet.get("config").node());
            if (cluster.resource.node().at(pod.claims).isEmpty()
                    && !pod.at("/spec/volumes").findValuesAsText("name").contains(DATA)) {
                pod.mapAt(pod.claim(DATA) + "/spec/resources/requests").put("storage", "1Gi");
            }
            Field zones = nodeSet.get("zoneAwareness");
            if (zones.isPresent()) {
                spread(pod, zones);
                requireZone(pod, zones, zones.get("zones").words());
            } else if (firstZones != null) {
                requireZone(pod, firstZones, List.of());
            }
        }
    }

    /** A node set's own cpu and memory replace those of the template. The default applies only if neither has any. */
    private static void size(PodSetBuilder pod, Field overrides) {
        String resources = pod.container("elasticsearch") + "/resources";
        boolean isStated = !pod.at(resources).isEmpty();
        for (String side : List.of("/requests/", "/limits/")) {
            for (String name : List.of(Resources.CPU, Resources.MEMORY)) {
                Field amount = overrides.at(side + name);
                if (amount.isPresent()) {
                    pod.take(resources + side + name, amount.pointer());
                }
            }
        }
        if (pod.at(resources).isEmpty()) {
            pod.map(resources + "/requests").put("memory", "2Gi");
            pod.map(resources + "/limits").put("memory", "2Gi");
        } else if (!isStated) {
            pod.homes.put(pod.template + resources, overrides.pointer());
        }
        for (JsonNode init : pod.at("/spec/initContainers")) {
            if (init instanceof ObjectNode container
                    && container.path("resources").isEmpty()) {
                Effort.spend(pod.at(resources + "/requests").size()
                        + pod.at(resources + "/limits").size());
                container.set("resources", pod.at(resources));
            }
        }
    }

    /** A setting may be written as one dotted key or as nested maps. Without a list of roles, a node has them all. */
    private static void labelRoles(PodSetBuilder pod, JsonNode config) {
        Function<String, JsonNode> setting = name -> config.has("node." + name)
                ? config.path("node." + name)
                : config.path("node").path(name);
        JsonNode roles = setting.apply("roles");
        if (roles.isValueNode()) {
            return;
        }
        for (String role : List.of("master", "data")) {
            boolean hasRole = roles.isArray()
                    ? roles.valueStream().anyMatch(each -> each.asText().equals(role))
                    : setting.apply(role).asBoolean(true);
            pod.label("elasticsearch.k8s.elastic.co/node-" + role, String.valueOf(hasRole));
        }
    }

    /** A constraint of the template's own on the same key wins, and gets only the selector if it has none. */
    private static void spread(PodSetBuilder pod, Field zones) {
        ArrayNode constraints = pod.list(SPREAD);
        int index = constraints
                .valueStream()
                .map(each -> each.path("topologyKey").asText())
                .toList()
                .indexOf(key(zones));
        if (index < 0) {
            index = constraints.size();
            pod.homes.put(pod.template + SPREAD + "/" + index, zones.pointer());
            constraints
                    .addObject()
                    .put("maxSkew", 1)
                    .put("topologyKey", key(zones))
                    .put("whenUnsatisfiable", "DoNotSchedule");
        }
        if (constraints.get(index).path("labelSelector").valueStream().allMatch(JsonNode::isEmpty)) {
            pod.marks.forEach(pod.map(SPREAD + "/" + index + "/labelSelector/matchLabels")::put);
        }
    }

    /** @param names empty if any zone will do */
    private static void requireZone(PodSetBuilder pod, Field zones, List<String> names) {
        if (pod.at(NODE_AFFINITY).isEmpty()) {
            pod.homes.put(pod.template + NODE_AFFINITY, zones.pointer());
        }
        String list = NODE_AFFINITY + "/" + PodSpecs.REQUIRED + "/nodeSelectorTerms";
        ArrayNode terms = pod.list(list);
        if (terms.isEmpty()) {
            terms.addObject();
        }
        for (int term = 0; term < terms.size(); term++) {
            Effort.spend(names.size());
            String pointer = list + "/" + term + "/matchExpressions";
            ArrayNode expressions = pod.list(pointer);
            String home = pod.template + pointer + "/" + expressions.size();
            pod.homes.put(home, zones.pointer());
            pod.homes.put(home + "/key", zones.pointer() + "/topologyKey");
            pod.homes.put(home + "/values", zones.pointer() + "/zones");
            ObjectNode expression =
                    expressions.addObject().put("key", key(zones)).put("operator", names.isEmpty() ? "Exists" : "In");
            if (!names.isEmpty()) {
                expression.set("values", Json.tree(names));
            }
        }
    }

    private static String key(Field zones) {
        return zones.get("topologyKey").word(Labels.ZONE);
    }
}
