package io.schedlint.render.helm;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.json.Json;
import io.schedlint.render.Trees;
import java.util.ArrayList;
import java.util.List;

/**
 * A changed Helm value, which can be written as a flag. A list is set whole, since Helm does not merge lists.
 *
 * @param path the map keys that lead to the value
 * @param value a missing node to remove it
 */
public record ValueOverride(List<String> path, JsonNode value) {
    static List<ValueOverride> between(JsonNode before, JsonNode after) {
        return Trees.differences(before, after, false).stream()
                .map(path -> new ValueOverride(path, Trees.at(after, path)))
                .toList();
    }

    /** Such as {@code store.nodeSelector.kubernetes\.io/arch} or {@code sidecars[0].resources}. */
    public static String name(JsonNode values, List<String> path) {
        String name = "";
        for (int depth = 0; depth < path.size(); depth++) {
            name = below(name, Trees.at(values, path.subList(0, depth)).isArray(), path.get(depth));
        }
        return name;
    }

    /**
     * Arguments for {@code --set}, one for each scalar.
     *
     * @param supplied what the user's files have here: {@code --set} changes their list in place, but replaces a chart's
     */
    List<String> asSet(JsonNode supplied) {
        List<String> arguments = new ArrayList<>();
        flatten(
                name(Json.NODES.objectNode(), path),
                value.isArray() ? supplied : Json.NODES.missingNode(),
                value,
                arguments);
        return arguments;
    }

    String asSetJson() {
        return name(Json.NODES.objectNode(), path) + "=" + Json.text(value);
    }

    /** Whether {@code --set} would read one of its strings as a boolean, a number or null. */
    static boolean changesType(JsonNode node) {
        return node.isTextual()
                ? node.asText().matches("(?i)true|false|null|0|-?[1-9]\\d*")
                : node.valueStream().anyMatch(ValueOverride::changesType);
    }

    private static void flatten(String name, JsonNode supplied, JsonNode node, List<String> arguments) {
        if (!node.isMissingNode() && node.equals(supplied)) {
            return;
        }
        if (node.isEmpty()) {
            arguments.add(
                    name + "=" + (node.isValueNode() ? node.asText().replaceAll("[\\\\,]|^\\{", "\\\\$0") : "null"));
        }
        for (String step : Trees.steps(node)) {
            List<String> child = List.of(step);
            flatten(below(name, node.isArray(), step), Trees.at(supplied, child), Trees.at(node, child), arguments);
        }
    }

    private static String below(String name, boolean inList, String step) {
        return inList
                ? name + "[" + step + "]"
                : name + (name.isEmpty() ? "" : ".") + step.replaceAll("[\\\\.,=\\[]", "\\\\$0");
    }
}
