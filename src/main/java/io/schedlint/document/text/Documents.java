package io.schedlint.document.text;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Json;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Reads a stream of documents. In a stream of Kubernetes objects, the items of a List are passed on one at a time, and
 * then the List itself, left empty, so that only one object is in memory. Errors are {@link InputException}s whose
 * message starts with the file, line and column.
 */
public final class Documents {
    /** Per object, with aliases expanded. The API server accepts 3 MiB, and the largest CRDs have a fifth of this. */
    static final int MOST_VALUES = 500_000;

    static final String TOO_DEEP = "nested more than " + Json.DEEPEST + " levels deep";
    static final String TOO_MANY = "one object has more than " + MOST_VALUES + " values once its aliases are expanded";

    private Documents() {}

    /** The charset that a stream's first byte indicates. A byte order mark stays in the text; the parsers skip it. */
    public static Charset charset(int firstByte) {
        return switch (firstByte & 0xFF) {
            case 0xFF -> StandardCharsets.UTF_16LE;
            case 0xFE -> StandardCharsets.UTF_16BE;
            default -> StandardCharsets.UTF_8;
        };
    }

    public static String decode(byte[] bytes) {
        return bytes.length == 0 ? "" : new String(bytes, charset(bytes[0]));
    }

    /** Whether it starts as JSON does. So does YAML in flow style. */
    public static boolean startsWithBrace(String text) {
        int index = 0;
        while (index < text.length()
                && (text.charAt(index) <= ' ' || text.charAt(index) == TextWindow.BYTE_ORDER_MARK)) {
            index++;
        }
        return text.startsWith("{", index);
    }

    /** For Kubernetes objects, where a top-level {@code items} list makes a document a List. */
    public static void each(String text, String file, Consumer<Syntax> documents) {
        read(text, file, true, documents);
    }

    /** For other documents, such as Helm's values, where {@code items} is a key like any other. */
    public static void eachWhole(String text, String file, Consumer<Syntax> documents) {
        read(text, file, false, documents);
    }

    public static void eachInYaml(Reader text, String file, Consumer<Syntax> documents) {
        new YamlSyntax(text, file, true, documents).read();
    }

    private static void read(String text, String file, boolean splitsLists, Consumer<Syntax> documents) {
        if (startsWithBrace(text)) {
            InputException notJson = JsonSyntax.fault(text, file);
            if (notJson == null) {
                JsonSyntax.read(text, file, splitsLists, documents);
                return;
            }
            try {
                eachInYaml(new StringReader(text), file, document -> {});
            } catch (InputException notYamlEither) {
                throw notJson;
            }
        }
        new YamlSyntax(new StringReader(text), file, splitsLists, documents).read();
    }

    /** The one document of a text, read whole; a null value if it has none. */
    public static Syntax single(String text, String file) {
        List<Syntax> documents = new ArrayList<>();
        eachWhole(text, file, document -> {
            if (!documents.isEmpty()) {
                throw fault(
                        file,
                        document.line(),
                        document.column(),
                        "a second document starts here, but only one is read");
            }
            documents.add(document);
        });
        return documents.isEmpty()
                ? new Syntax(NullNode.getInstance(), Syntax.Style.PLAIN, 0, 0, 1, 1, false, List.of(), List.of())
                : documents.get(0);
    }

    public static InputException fault(String file, int line, int column, String cause) {
        return new InputException(file + ":" + line + ":" + column + ": " + cause);
    }

    /** Removes the notes on Jackson's own settings that end its messages. */
    public static InputException fault(String file, JsonProcessingException fault, JsonParser parser) {
        JsonLocation place = Objects.requireNonNullElse(fault.getLocation(), parser.currentLocation());
        String cause = fault.getOriginalMessage()
                .replaceAll("(?s) \\((?:start marker|for \\w+ starting|not recognized).*|, from `.*`|: enable `.*", "");
        return fault(file, place.getLineNr(), place.getColumnNr(), "not valid JSON: " + cause);
    }

    /** The items of a list that comes straight from the API have no kind of their own. */
    public static void inheritKind(JsonNode list, JsonNode item) {
        String kind = list.path("kind").asText();
        if (item instanceof ObjectNode object && !item.has("kind") && kind.endsWith("List") && !kind.equals("List")) {
            object.put("kind", kind.substring(0, kind.length() - "List".length()));
            object.put("apiVersion", list.path("apiVersion").asText());
        }
    }
}
