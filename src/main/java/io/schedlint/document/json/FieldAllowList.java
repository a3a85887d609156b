package io.schedlint.document.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.model.workload.PatchOperation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/**
 * An allow-list of fields, written as {@code metadata{name labels} status{conditions{?Ready status}}}. A name without
 * braces keeps its whole value, and braces after a list apply to each element. {@code ?X} keeps only the elements whose
 * {@code type} is X; {@code *} keeps every field that is not named, and {@code -x} excludes x from those. {@code ~end}
 * keeps the fields whose names end in "end". {@code +{...}} applies to each element of a list or map. Two entries for
 * the same field are merged.
 */
public final class FieldAllowList {
    static final FieldAllowList WHOLE = new FieldAllowList();
    private static final FieldAllowList NOTHING = new FieldAllowList();

    private static final String EACH = "+";

    private final Map<String, FieldAllowList> fields = new HashMap<>();
    private final Set<String> types = new HashSet<>();
    private final List<String> endings = new ArrayList<>();
    private boolean keepsOthers;

    private FieldAllowList() {}

    public static FieldAllowList of(String text) {
        return new FieldAllowList().add(new StringTokenizer(text, " \n{}", true));
    }

    /** The notation for {@code inner} (if empty, the whole value) at a JSON Pointer. A star or index is any element. */
    public static String at(String pointer, String inner) {
        List<String> steps = PatchOperation.steps(pointer).stream()
                .map(step -> step.equals("*") || step.chars().allMatch(Character::isDigit) ? EACH : step)
                .toList();
        if (steps.isEmpty()) {
            return inner;
        }
        return String.join("{", steps) + (inner.isEmpty() ? "" : "{" + inner + "}") + "}".repeat(steps.size() - 1)
                + " ";
    }

    private FieldAllowList add(StringTokenizer text) {
        String name = null;
        while (text.hasMoreTokens()) {
            String word = text.nextToken();
            if (name != null && word.equals("{")) {
                FieldAllowList inner = fields.computeIfAbsent(name, unused -> new FieldAllowList());
                (inner == WHOLE ? new FieldAllowList() : inner).add(text);
            } else if (name != null) {
                fields.put(name, WHOLE);
            }
            name = null;
            switch (word.charAt(0)) {
                case ' ', '\n', '{' -> {}
                case '}' -> {
                    return this;
                }
                case '?' -> types.add(word.substring(1));
                case '~' -> endings.add(word.substring(1));
                case '*' -> keepsOthers = true;
                case '-' -> fields.put(word.substring(1), NOTHING);
                default -> name = word;
            }
        }
        if (name != null) {
            fields.put(name, WHOLE);
        }
        return this;
    }

    /** Null for a field that is left out. */
    @Nullable
    FieldAllowList inside(String field) {
        FieldAllowList inner = this == WHOLE ? WHOLE : shapeOf(field);
        return inner == NOTHING ? null : inner;
    }

    boolean keepsType(String type) {
        return types.isEmpty() || types.contains(type);
    }

    /** Reads the value at the parser's current token, and skips the fields that are not allowed. */
    public JsonNode read(JsonParser parser) throws IOException {
        if (this == WHOLE || !parser.hasCurrentToken() || parser.currentToken().isScalarValue()) {
            return Json.read(parser);
        }
        if (parser.isExpectedStartObjectToken()) {
            return readRest(parser, Json.NODES.objectNode());
        }
        ArrayNode array = Json.NODES.arrayNode();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            addIfWanted(array, fields.getOrDefault(EACH, this).read(parser));
        }
        return array;
    }

    /** Adds the remaining fields of an object whose first fields have been read. */
    public ObjectNode readRest(JsonParser parser, ObjectNode object) throws IOException {
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            FieldAllowList shape = shapeOf(name);
            if (shape == NOTHING) {
                parser.skipChildren();
            } else {
                object.set(name, shape.read(parser));
            }
        }
        return object;
    }

    public JsonNode trim(JsonNode node) {
        if (this == WHOLE || !node.isContainerNode()) {
            return node;
        }
        if (node.isArray()) {
            ArrayNode array = Json.NODES.arrayNode();
            node.forEach(element ->
                    addIfWanted(array, fields.getOrDefault(EACH, this).trim(element)));
            return array;
        }
        ObjectNode object = Json.NODES.objectNode();
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            FieldAllowList shape = shapeOf(field.getKey());
            if (shape != NOTHING) {
                object.set(field.getKey(), shape.trim(field.getValue()));
            }
        }
        return object;
    }

    private FieldAllowList shapeOf(String name) {
        FieldAllowList named = fields.get(name);
        named = named == null ? fields.get(EACH) : named;
        if (named != null) {
            return named;
        }
        return keepsOthers || (!endings.isEmpty() && endings.stream().anyMatch(name::endsWith)) ? WHOLE : NOTHING;
    }

    private void addIfWanted(ArrayNode array, JsonNode element) {
        if (keepsType(element.path("type").asText())) {
            array.add(element);
        }
    }
}
