package io.schedlint.edit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.schedlint.document.json.Json;
import io.schedlint.document.text.Documents;
import io.schedlint.document.text.Syntax;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Formats new values in the style of the document: its indentation, its line endings, and JSON or YAML. */
final class Layout {
    /** Strings that need no quotes in any YAML parser. Those that start with a digit are quantities, like 500m. */
    private static final Pattern BARE = Pattern.compile("[A-Za-z][\\w./-]*|\\d+(?:\\.\\d+)?(?:[mkMGT%]|[KMGT]i)");

    final String lineEnd;
    private final boolean json;
    private final boolean tight;
    private final String step;
    private final String listStep;

    Layout(String text, Syntax root) {
        int firstEnd = LineBounds.end(text, 0);
        lineEnd = firstEnd == text.length() ? "\n" : text.substring(firstEnd, LineBounds.next(text, 0));
        Syntax firstKey = root.keys().isEmpty() ? root : root.keys().get(0);
        json = root.style() == Syntax.Style.FLOW && firstKey.style() == Syntax.Style.DOUBLE_QUOTED;
        tight = json && root.children().get(0).start() == firstKey.end() + 1;
        step = Objects.requireNonNullElse(firstStep(text, root, false), "  ");
        listStep = Objects.requireNonNullElse(firstStep(text, root, true), "");
    }

    /** The extra indentation, relative to its key, of the first map or list that starts on its own line. */
    private static @Nullable String firstStep(String text, Syntax node, boolean ofList) {
        for (int index = 0; index < node.children().size(); index++) {
            Syntax child = node.children().get(index);
            if (!node.keys().isEmpty()
                    && !child.children().isEmpty()
                    && child.value().isArray() == ofList
                    && !child.shared()) {
                Syntax key = node.keys().get(index);
                Syntax first = ofList ? child : child.keys().get(0);
                if (first.line() > key.line()
                        && first.column() >= key.column()
                        && LineBounds.isFirstOnLine(text, first.start())) {
                    return text.substring(first.start() - (first.column() - key.column()), first.start());
                }
            }
            String deeper = firstStep(text, child, ofList);
            if (deeper != null) {
                return deeper;
            }
        }
        return null;
    }

    String comma() {
        return tight ? "," : ", ";
    }

    /** @param like the quoting to keep, where the value allows it */
    String scalar(JsonNode value, Syntax.Style like) {
        String text = value.textValue();
        if (text != null && !json) {
            if (like == Syntax.Style.SINGLE_QUOTED && text.chars().allMatch(character -> character >= ' ')) {
                return "'" + text.replace("'", "''") + "'";
            }
            if (like != Syntax.Style.DOUBLE_QUOTED
                    && BARE.matcher(text).matches()
                    && Documents.single(text, "").value().isTextual()) {
                return text;
            }
        }
        return Json.text(value);
    }

    /** @param indent of the line that it starts on; null to keep it on that line */
    String flow(@Nullable String key, JsonNode value, @Nullable String indent) {
        String head = key == null ? "" : key(key) + (tight ? ":" : ": ");
        if (value.isEmpty()) {
            return head + scalar(value, Syntax.Style.PLAIN);
        }
        String inner = indent == null ? null : indent + step;
        String opening = (value.isArray() ? "[" : "{") + (inner == null ? "" : lineEnd + inner);
        String closing = (inner == null ? "" : lineEnd + indent) + (value.isArray() ? "]" : "}");
        StringJoiner entries = new StringJoiner(inner == null ? comma() : "," + lineEnd + inner, opening, closing);
        if (value.isArray()) {
            value.forEach(element -> entries.add(flow(null, element, inner)));
        } else {
            value.properties().forEach(field -> entries.add(flow(field.getKey(), field.getValue(), inner)));
        }
        return head + entries;
    }

    /** A map entry or, without a key, a list item. Its first line is not indented. */
    String blockEntry(@Nullable String key, JsonNode value, int indent) {
        return key == null ? "- " + block(value, indent + 2) : key(key) + ":" + afterColon(value, indent);
    }

    /** @param indent of the key */
    String afterColon(JsonNode value, int indent) {
        if (value.isEmpty()) {
            return " " + scalar(value, Syntax.Style.PLAIN);
        }
        int inner = indent + (value.isArray() ? listStep : step).length();
        return newLine(inner) + block(value, inner);
    }

    String block(JsonNode value, int indent) {
        if (value.isEmpty()) {
            return scalar(value, Syntax.Style.PLAIN);
        }
        StringJoiner entries = new StringJoiner(newLine(indent));
        if (value.isArray()) {
            value.forEach(element -> entries.add(blockEntry(null, element, indent)));
        } else {
            value.properties().forEach(field -> entries.add(blockEntry(field.getKey(), field.getValue(), indent)));
        }
        return entries.toString();
    }

    String newLine(int indent) {
        return lineEnd + " ".repeat(indent);
    }

    private String key(String key) {
        return scalar(TextNode.valueOf(key), Syntax.Style.PLAIN);
    }
}
