package io.schedlint.document.text;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads JSON documents, one after another. */
final class JsonSyntax {
    private final JsonParser parser;
    private final String file;
    private final int skipped;
    private final Consumer<Syntax> documents;
    private int values;

    private JsonSyntax(JsonParser parser, String file, int skipped, Consumer<Syntax> documents) {
        this.parser = parser;
        this.file = file;
        this.skipped = skipped;
        this.documents = documents;
    }

    /** Null if the whole text is JSON. */
    static @Nullable InputException fault(String text, String file) {
        try (JsonParser parser = open(text)) {
            try {
                while (parser.nextToken() != null) {
                    parser.skipChildren();
                }
                return null;
            } catch (JsonProcessingException e) {
                return Documents.fault(file, e, parser);
            }
        } catch (IOException e) {
            throw InputException.cannot("read " + file, e);
        }
    }

    static void read(String text, String file, boolean splitsLists, Consumer<Syntax> documents) {
        try (JsonParser parser = open(text)) {
            JsonSyntax reader = new JsonSyntax(parser, file, markLength(text), documents);
            while (parser.nextToken() != null) {
                reader.values = 0;
                documents.accept(reader.value(splitsLists));
            }
        } catch (IOException e) {
            throw InputException.cannot("read " + file, e);
        }
    }

    private static JsonParser open(String text) throws IOException {
        return Json.FACTORY.createParser(text.substring(markLength(text)));
    }

    private static int markLength(String text) {
        return text.charAt(0) == TextWindow.BYTE_ORDER_MARK ? 1 : 0;
    }

    private Syntax value(boolean mayBeList) throws IOException {
        JsonLocation start = parser.currentTokenLocation();
        if (++values > Documents.MOST_VALUES) {
            throw Documents.fault(file, start.getLineNr(), start.getColumnNr(), Documents.TOO_MANY);
        }
        if (parser.isExpectedStartObjectToken()) {
            return object(start, mayBeList);
        }
        if (!parser.isExpectedStartArrayToken()) {
            JsonNode value = Json.read(parser);
            return finish(
                    value,
                    value.isTextual() ? Syntax.Style.DOUBLE_QUOTED : Syntax.Style.PLAIN,
                    start,
                    List.of(),
                    List.of());
        }
        ArrayNode array = Json.NODES.arrayNode();
        List<Syntax> elements = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            Syntax element = value(false);
            elements.add(element);
            array.add(element.value());
        }
        return finish(array, Syntax.Style.FLOW, start, List.of(), elements);
    }

    private Syntax object(JsonLocation start, boolean mayBeList) throws IOException {
        ObjectNode object = Json.NODES.objectNode();
        List<Syntax> keys = new ArrayList<>();
        List<Syntax> children = new ArrayList<>();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = parser.currentName();
            JsonLocation at = parser.currentTokenLocation();
            if (parser.nextToken() == JsonToken.START_ARRAY && mayBeList && name.equals("items")) {
                handOverItems(object);
                continue;
            }
            // Too short where the name has escapes; an edit that relies on it fails its check.
            int end = offset(at) + name.length() + 2;
            keys.add(new Syntax(
                    TextNode.valueOf(name),
                    Syntax.Style.DOUBLE_QUOTED,
                    offset(at),
                    end,
                    at.getLineNr(),
                    at.getColumnNr(),
                    false,
                    List.of(),
                    List.of()));
            Syntax child = value(false);
            children.add(child);
            object.set(name, child.value());
        }
        return finish(object, Syntax.Style.FLOW, start, keys, children);
    }

    private void handOverItems(ObjectNode list) throws IOException {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            values = 0;
            Syntax item = value(false);
            Documents.inheritKind(list, item.value());
            documents.accept(item);
        }
        list.putArray("items");
    }

    private Syntax finish(
            JsonNode value, Syntax.Style style, JsonLocation start, List<Syntax> keys, List<Syntax> children) {
        return new Syntax(
                value,
                style,
                offset(start),
                offset(parser.currentLocation()),
                start.getLineNr(),
                start.getColumnNr(),
                false,
                keys,
                children);
    }

    private int offset(JsonLocation location) {
        return (int) location.getCharOffset() + skipped;
    }
}
