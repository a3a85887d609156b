package io.schedlint.render.helm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.schedlint.document.json.Json;
import io.schedlint.render.Trees;
import java.util.List;
import java.util.Map;

/** Changes a Helm value slightly, keeping it valid, to see which rendered fields depend on it. */
final class ValueVariations {
    private static final Map<String, Object> SAMPLES = Map.of(
            "nodeSelector", Map.of("probe", "x"),
            "tolerations", List.of(Map.of("key", "probe", "operator", "Exists")),
            "resources", Map.of("requests", Map.of("cpu", "1m")),
            "requests", Map.of("cpu", "1m"),
            "limits", Map.of("ephemeral-storage", "1Ti"),
            "securityContext", Map.of("runAsUser", 1001),
            "replicas", 2);
    /** These fields are enums, so they are not varied. */
    private static final List<String> CHOICES = List.of("operator", "effect", "whenUnsatisfiable", "type");

    private ValueVariations() {}

    /** @param key of the rendered field */
    static JsonNode of(JsonNode value, JsonNode rendered, String key) {
        if (!Trees.isBlank(value)) {
            return varied(value);
        }
        return Trees.isBlank(rendered) ? Json.tree(SAMPLES.getOrDefault(key, "probe")) : varied(rendered);
    }

    private static JsonNode varied(JsonNode value) {
        if (value.isNumber()) {
            return LongNode.valueOf(value.asLong() + 1);
        }
        if (value.isBoolean()) {
            return BooleanNode.valueOf(!value.asBoolean());
        }
        if (value.isTextual()) {
            return TextNode.valueOf(varied(value.asText()));
        }
        for (String step : Trees.steps(value)) {
            JsonNode child = Trees.at(value, List.of(step));
            if (!CHOICES.contains(step) && !Trees.isBlank(child)) {
                return Trees.with(value, List.of(step), varied(child));
            }
        }
        return value;
    }

    /** A quantity stays a quantity, and the result never parses as a number. */
    private static String varied(String text) {
        if (text.contains("\n")) {
            // YAML as text, which any edit might break.
            return "";
        }
        if (text.equals("hard")) {
            return "soft";
        }
        if (text.matches("\\d[\\d.]*[a-zA-Z]{0,2}")) {
            return "1" + text + (text.matches("[\\d.]+") ? "m" : "");
        }
        return text.stripTrailing() + "x";
    }
}
