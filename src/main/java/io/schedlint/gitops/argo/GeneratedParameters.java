package io.schedlint.gitops.argo;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.json.Json;
import io.schedlint.gitops.origin.Origin;
import io.schedlint.gitops.origin.Place;
import io.schedlint.render.Trees;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One set of parameters for an ApplicationSet's template.
 *
 * @param origins for each top-level parameter that is written in a file, the tree that holds it
 * @param template what the generator lays over the ApplicationSet's template
 */
record GeneratedParameters(JsonNode values, Map<String, Origin> origins, JsonNode template) {
    static GeneratedParameters written(JsonNode values, Origin origin) {
        return new GeneratedParameters(
                values,
                Trees.steps(values).stream().collect(Collectors.toMap(key -> key, key -> origin)),
                Json.NODES.objectNode());
    }

    static GeneratedParameters of(JsonNode values) {
        return new GeneratedParameters(values, Map.of(), Json.NODES.objectNode());
    }

    /** The other's values win. */
    GeneratedParameters and(GeneratedParameters other) {
        Map<String, Origin> both = new HashMap<>(origins);
        both.putAll(other.origins);
        return new GeneratedParameters(Trees.merged(values, other.values), both, template);
    }

    GeneratedParameters withTemplate(JsonNode override) {
        return override.isObject() ? new GeneratedParameters(values, origins, override) : this;
    }

    /** @param name such as {@code cluster.address} */
    @Nullable
    Place place(String name) {
        List<String> path = values.has(name) ? List.of(name) : List.of(name.split("\\."));
        Origin origin = path.isEmpty() ? null : origins.get(path.get(0));
        return origin == null ? null : origin.find(path);
    }

    /** The values under their dotted names, as a template without {@code goTemplate} sees them. */
    Map<String, String> flat() {
        Map<String, String> flat = new HashMap<>();
        flatten("", values, flat);
        return flat;
    }

    private static void flatten(String name, JsonNode node, Map<String, String> flat) {
        if (node.isValueNode()) {
            flat.put(name, node.asText(""));
        }
        Trees.steps(node)
                .forEach(step ->
                        flatten(name.isEmpty() ? step : name + "." + step, Trees.at(node, List.of(step)), flat));
    }
}
