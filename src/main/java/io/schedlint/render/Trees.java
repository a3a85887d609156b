package io.schedlint.render;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Compares and changes trees by paths of keys and indices. A missing node stands for what is absent. */
public final class Trees {
    private static final Pattern NOT_YAML = Pattern.compile("\\\\u(D[89A-F]..)|\\\\\\\\|[\\x7f-\\x9f\\u2028\\u2029]");

    private Trees() {}

    public static JsonNode at(JsonNode tree, List<String> path) {
        JsonNode node = tree;
        for (String step : path) {
            node = node.isArray() && isIndex(step) ? node.path(Integer.parseInt(step)) : node.path(step);
        }
        return node;
    }

    public static boolean isIndex(String step) {
        return step.matches("\\d{1,9}");
    }

    public static List<String> below(List<String> path, String step) {
        List<String> longer = new ArrayList<>(path);
        longer.add(step);
        return longer;
    }

    public static boolean startsWith(List<String> path, List<String> head) {
        return path.size() >= head.size() && path.subList(0, head.size()).equals(head);
    }

    /** A map's keys, or a list's indices. */
    public static List<String> steps(JsonNode node) {
        List<String> steps = new ArrayList<>();
        node.fieldNames().forEachRemaining(steps::add);
        return node.isArray()
                ? IntStream.range(0, node.size()).mapToObj(Integer::toString).toList()
                : steps;
    }

    /** A copy with the value set at the path, or removed if it is a missing node. Absent parent maps are created. */
    public static JsonNode with(JsonNode tree, List<String> path, JsonNode value) {
        if (path.isEmpty()) {
            return value;
        }
        String step = path.get(0);
        JsonNode child = with(at(tree, List.of(step)), path.subList(1, path.size()), value);
        if (tree instanceof ArrayNode list && isIndex(step)) {
            ArrayNode copy = Json.NODES.arrayNode().addAll(list);
            int index = Integer.parseInt(step);
            copy.remove(index);
            return child.isMissingNode() ? copy : copy.insert(index, child);
        }
        ObjectNode copy = Json.NODES.objectNode();
        if (tree instanceof ObjectNode map) {
            copy.setAll(map);
        }
        return child.isMissingNode() ? copy.without(step) : copy.set(step, child);
    }

    /** As Helm merges values: maps are merged, and everything else is replaced. */
    public static JsonNode merged(JsonNode base, JsonNode over) {
        if (!(base instanceof ObjectNode map) || !over.isObject()) {
            return over;
        }
        ObjectNode result = Json.NODES.objectNode().setAll(map);
        over.properties()
                .forEach(field -> result.set(field.getKey(), merged(map.path(field.getKey()), field.getValue())));
        return result;
    }

    /** A copy in which each string and each key is replaced. */
    public static JsonNode mapTexts(JsonNode tree, Function<String, JsonNode> values, UnaryOperator<String> keys) {
        if (tree.isArray()) {
            return Json.NODES
                    .arrayNode()
                    .addAll(tree.valueStream()
                            .map(item -> mapTexts(item, values, keys))
                            .toList());
        }
        if (tree.isObject()) {
            ObjectNode map = Json.NODES.objectNode();
            tree.properties()
                    .forEach(field -> map.set(keys.apply(field.getKey()), mapTexts(field.getValue(), values, keys)));
            return map;
        }
        return tree.isTextual() ? values.apply(tree.asText()) : tree;
    }

    /** JSON that Go's YAML parsers read too. They refuse an escaped surrogate pair, and an unescaped control character. */
    public static String asYaml(JsonNode tree) {
        return NOT_YAML.matcher(Json.text(tree)).replaceAll(match -> {
            if (match.group(1) != null) {
                return String.valueOf((char) Integer.parseInt(match.group(1), 16));
            }
            return Matcher.quoteReplacement(
                    match.group().length() == 1
                            ? "\\u%04x".formatted((int) match.group().charAt(0))
                            : match.group());
        });
    }

    /** Whether any string or key passes the test. */
    public static boolean anyText(JsonNode tree, Predicate<String> test) {
        for (JsonNode child : tree) {
            if (anyText(child, test)) {
                return true;
            }
        }
        return tree.isTextual()
                ? test.test(tree.asText())
                : tree.isObject() && tree.properties().stream().anyMatch(field -> test.test(field.getKey()));
    }

    /**
     * The deepest paths at which two trees differ.
     *
     * @param insideLists whether to look into lists of the same length, or to take each list as one value
     */
    public static List<List<String>> differences(JsonNode before, JsonNode after, boolean insideLists) {
        if (before.equals(after)) {
            return List.of();
        }
        boolean lists = insideLists && before.isArray() && after.isArray() && before.size() == after.size();
        if (!lists && !(before.isObject() && after.isObject())) {
            return List.of(List.of());
        }
        Set<String> steps = new LinkedHashSet<>(steps(before));
        steps.addAll(steps(after));
        List<List<String>> paths = new ArrayList<>();
        for (String step : steps) {
            for (List<String> rest : differences(at(before, List.of(step)), at(after, List.of(step)), insideLists)) {
                List<String> path = new ArrayList<>(List.of(step));
                path.addAll(rest);
                paths.add(path);
            }
        }
        return paths;
    }

    /** Absent, null, or an empty text, map or list. */
    public static boolean isBlank(JsonNode node) {
        return node.isContainerNode()
                ? node.isEmpty()
                : node.isNull() || node.asText().isEmpty();
    }

    /** Equal except for what a tool may change: quotes, the order of a list, and empty maps and lists. */
    public static boolean alike(JsonNode one, JsonNode other) {
        return isWithin(one, other) && isWithin(other, one);
    }

    /** Whether all that {@code part} says is also in {@code whole}. */
    public static boolean isWithin(JsonNode part, JsonNode whole) {
        if (isBlank(part)) {
            return true;
        }
        if (part.isObject()) {
            return part.properties().stream().allMatch(field -> isWithin(field.getValue(), whole.path(field.getKey())));
        }
        if (part.isArray()) {
            return part.valueStream().allMatch(item -> whole.valueStream().anyMatch(other -> isWithin(item, other)));
        }
        return whole.isValueNode() && part.asText().equals(whole.asText());
    }
}
