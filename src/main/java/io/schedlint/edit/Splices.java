package io.schedlint.edit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.schedlint.document.text.Syntax;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Builds the edit that replaces, adds or removes one child of a map or a list. */
final class Splices {
    private static final Pattern BEFORE_COMMENT = Pattern.compile("(\\s*,)?\\s*#.*");

    private final String text;
    private final Layout layout;

    Splices(String text, Layout layout) {
        this.text = text;
        this.layout = layout;
    }

    Edit rename(Syntax key, String name) {
        return new Edit(key.start(), key.end(), layout.scalar(TextNode.valueOf(name), key.style()));
    }

    Edit replace(Syntax parent, int index, JsonNode value) {
        Syntax old = parent.children().get(index);
        Edit line = old.style() == Syntax.Style.LINES && value.isTextual() ? replaceLine(old, value.asText()) : null;
        if (line != null) {
            return line;
        }
        String gap = old.start() == old.end() ? " " : "";
        if (value.isEmpty() && old.style() != Syntax.Style.BLOCK) {
            return new Edit(old.start(), end(old), gap + layout.scalar(value, old.style()));
        }
        if (parent.style() == Syntax.Style.FLOW) {
            return new Edit(old.start(), old.end(), gap + layout.flow(null, value, flowIndent(parent, index)));
        }
        if (parent.value().isArray()) {
            return new Edit(old.start(), end(old), gap + layout.block(value, old.column() - 1 + gap.length()));
        }
        Syntax key = parent.keys().get(index);
        int afterColon = text.indexOf(':', key.end()) + 1;
        int lineEnd = LineBounds.end(text, end(old));
        // A comment on the key's line stays there.
        String comment = old.style() == Syntax.Style.BLOCK
                ? text.substring(afterColon, Math.max(afterColon, LineBounds.previousEnd(text, old.start())))
                : text.substring(end(old), lineEnd);
        String written = layout.afterColon(value, key.column() - 1);
        return new Edit(afterColon, lineEnd, value.isEmpty() ? written + comment : comment + written);
    }

    /** A {@code |} block is often YAML with its own comments, so only the changed line is replaced if possible. */
    private @Nullable Edit replaceLine(Syntax scalar, String wanted) {
        String[] oldLines = scalar.value().asText().split("\n", -1);
        String[] newLines = wanted.split("\n", -1);
        int index = Arrays.mismatch(oldLines, newLines);
        if (index < 0 || oldLines.length != newLines.length || !text.startsWith("|", scalar.start())) {
            return null;
        }
        int start = scalar.start();
        for (int line = 0; line <= index; line++) {
            start = LineBounds.next(text, start);
        }
        String before = oldLines[index];
        String after = newLines[index];
        boolean keepsIndentation =
                !before.isBlank() && !after.isBlank() && before.indexOf(before.strip()) == after.indexOf(after.strip());
        int end = LineBounds.end(text, start);
        return keepsIndentation && after.chars().allMatch(character -> character >= ' ')
                ? new Edit(end - before.length(), end, after)
                : null;
    }

    /** @param index where the new child will be, in a parent that has at least one */
    Edit insert(Syntax parent, int index, @Nullable String key, JsonNode value) {
        boolean last = index == parent.children().size();
        if (parent.style() == Syntax.Style.BLOCK) {
            int indent = start(parent, 0) - LineBounds.start(text, start(parent, 0));
            String entry = layout.blockEntry(key, value, indent);
            return index == 0
                    ? Edit.insert(start(parent, 0), entry + layout.newLine(indent))
                    : Edit.insert(
                            LineBounds.end(text, end(parent.children().get(index - 1))),
                            layout.newLine(indent) + entry);
        }
        String indent = flowIndent(parent, last ? index - 1 : index);
        String separator = indent == null ? layout.comma() : "," + layout.lineEnd + indent;
        String entry = layout.flow(key, value, indent);
        if (!last) {
            return Edit.insert(start(parent, index), entry + separator);
        }
        int end = parent.children().get(index - 1).end();
        Matcher rest = BEFORE_COMMENT.matcher(text).region(end, LineBounds.end(text, end));
        if (indent != null && rest.matches()) {
            String comma = rest.group(1) == null ? "," : "";
            return new Edit(end, rest.end(), comma + rest.group() + layout.lineEnd + indent + entry);
        }
        return Edit.insert(end, separator + entry);
    }

    /** The parent must have at least two children. */
    Edit remove(Syntax parent, int index) {
        int start = start(parent, index);
        int end = end(parent.children().get(index));
        boolean last = index == parent.children().size() - 1;
        if (parent.style() == Syntax.Style.FLOW) {
            return last
                    ? Edit.delete(parent.children().get(index - 1).end(), end)
                    : Edit.delete(start, start(parent, index + 1));
        }
        if (LineBounds.isFirstOnLine(text, start)) {
            return LineBounds.start(text, start) == 0
                    ? Edit.delete(0, LineBounds.next(text, end))
                    : Edit.delete(LineBounds.previousEnd(text, start), LineBounds.end(text, end));
        }
        // The entry shares its line with a dash, which passes to whatever comes next, even a comment.
        return Edit.delete(start, skipSpaces(LineBounds.next(text, end)));
    }

    private int skipSpaces(int offset) {
        int end = offset;
        while (text.startsWith(" ", end)) {
            end++;
        }
        return end;
    }

    /** Null where the entries share a line. */
    private @Nullable String flowIndent(Syntax parent, int index) {
        int start = start(parent, index);
        return LineBounds.isFirstOnLine(text, start) ? LineBounds.indentation(text, start) : null;
    }

    /** The offset of a child's key or dash. */
    private int start(Syntax parent, int index) {
        if (parent.value().isObject()) {
            return parent.keys().get(index).start();
        }
        int start = parent.children().get(index).start();
        return parent.style() == Syntax.Style.BLOCK ? text.lastIndexOf('-', start - 1) : start;
    }

    /** Excludes trailing blank lines, which a {@code |} block includes. */
    private int end(Syntax node) {
        int end = node.end();
        while (end > node.start() && Character.isWhitespace(text.charAt(end - 1))) {
            end--;
        }
        return end;
    }
}
