package io.schedlint.document.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.schedlint.model.Effort;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads and writes trees. {@link JsonNode#toString} and ObjectMapper would load several hundred classes more. */
public final class Json {
    public static final int DEEPEST = 200;
    public static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    /** Kubernetes' own parser takes 10,000 levels, and a list or a watch event adds a few. */
    private static final int DEEPEST_STORED = 10_100;

    private static final int LONGEST_NUMBER = 1000;
    private static final int COPY_EFFORT = 8;

    /** For files that people write. Jackson's table of field names is off, because it would keep every name. */
    public static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(DEEPEST)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build();

    /**
     * For lists, watches and snapshots. It can parse whatever an API server stores, so that one object cannot break the
     * stream. {@link TruncatingParser} limits what is built of each object.
     */
    public static final JsonFactory STORED = FACTORY.rebuild()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(DEEPEST_STORED)
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private Json() {}

    /** Reads the value at the parser's current token, and leaves the parser on the value's last token. */
    public static JsonNode read(JsonParser parser) throws IOException {
        Effort.spend(2);
        JsonToken token = parser.currentToken();
        checkDepth(parser);
        if (token == JsonToken.START_OBJECT) {
            ObjectNode object = NODES.objectNode();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                object.set(name, read(parser));
            }
            return object;
        }
        if (token == JsonToken.START_ARRAY) {
            ArrayNode array = NODES.arrayNode();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                array.add(read(parser));
            }
            return array;
        }
        if (token == null) {
            throw new JsonParseException(parser, "a value is missing");
        }
        if (token == JsonToken.VALUE_STRING) {
            return TextNode.valueOf(parser.getText());
        }
        if (token.isNumeric()) {
            return number(parser.getText());
        }
        return token.isBoolean() ? BooleanNode.valueOf(token == JsonToken.VALUE_TRUE) : NullNode.getInstance();
    }

    /** For recursive code, because a {@link #STORED} parser accepts more nesting than the stack can hold. */
    public static void checkDepth(JsonParser parser) throws JsonParseException {
        if (parser.getParsingContext().getNestingDepth() > DEEPEST) {
            throw new JsonParseException(parser, "it is nested more than " + DEEPEST + " levels deep");
        }
    }

    public static JsonNode read(byte[] bytes) throws IOException {
        try (JsonParser parser = FACTORY.createParser(bytes)) {
            parser.nextToken();
            return read(parser);
        }
    }

    /** Whole numbers have one representation however they are written, so that equal documents have equal trees. */
    public static JsonNode number(String text) {
        if (text.length() > LONGEST_NUMBER) {
            return TextNode.valueOf(text);
        }
        BigDecimal number;
        try {
            number = new BigDecimal(text);
        } catch (NumberFormatException exponentPast32Bits) {
            return TextNode.valueOf(text);
        }
        boolean small = (long) number.precision() - number.scale() <= 18;
        if (small && (number.scale() <= 0 || number.stripTrailingZeros().scale() <= 0)) {
            return LongNode.valueOf(number.longValue());
        }
        return DecimalNode.valueOf(number);
    }

    public static void write(JsonNode node, JsonGenerator out) throws IOException {
        if (node.isObject()) {
            out.writeStartObject();
            for (Map.Entry<String, JsonNode> field : node.properties()) {
                out.writeFieldName(field.getKey());
                write(field.getValue(), out);
            }
            out.writeEndObject();
        } else if (node.isArray()) {
            out.writeStartArray();
            for (JsonNode element : node) {
                write(element, out);
            }
            out.writeEndArray();
        } else if (node.isTextual()) {
            out.writeString(node.textValue());
        } else if (node.isNumber() || node.isBoolean()) {
            out.writeRawValue(node.asText());
        } else {
            out.writeNull();
        }
    }

    public static byte[] bytes(JsonNode node) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = FACTORY.createGenerator(bytes)) {
            write(node, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** A deep copy, whose size counts as {@link Effort}. */
    public static JsonNode copy(JsonNode node) {
        Effort.spend(COPY_EFFORT * count(node));
        return node.deepCopy();
    }

    private static long count(JsonNode node) {
        long values = 1;
        for (JsonNode child : node) {
            values += count(child);
        }
        return values;
    }

    /** On one line. */
    public static String text(JsonNode node) {
        return new String(bytes(node), StandardCharsets.UTF_8);
    }

    /** From text, numbers, booleans, and lists and maps of those. */
    public static JsonNode tree(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            ObjectNode object = NODES.objectNode();
            map.forEach((key, entry) -> object.set(key.toString(), tree(entry)));
            return object;
        }
        if (value instanceof Collection<?> list) {
            ArrayNode array = NODES.arrayNode();
            list.forEach(element -> array.add(tree(element)));
            return array;
        }
        if (value instanceof Boolean flag) {
            return BooleanNode.valueOf(flag);
        }
        if (value == null) {
            return NullNode.getInstance();
        }
        return value instanceof Number ? number(value.toString()) : TextNode.valueOf(value.toString());
    }

    /** The reverse of {@link #tree}; null for null and for a missing node. */
    public static @Nullable Object plain(JsonNode node) {
        Effort.spend(2);
        if (node.isObject()) {
            Map<String, @Nullable Object> map = new LinkedHashMap<>();
            node.properties().forEach(field -> map.put(field.getKey(), plain(field.getValue())));
            return map;
        }
        if (node.isArray()) {
            List<@Nullable Object> list = new ArrayList<>();
            node.forEach(element -> list.add(plain(element)));
            return list;
        }
        if (node.isBoolean()) {
            return node.booleanValue();
        }
        return node.isNumber() ? node.numberValue() : node.textValue();
    }
}
