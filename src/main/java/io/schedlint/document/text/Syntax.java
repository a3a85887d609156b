package io.schedlint.document.text;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.InvalidFieldException;
import java.util.List;

/**
 * A value, and where it is written.
 *
 * @param start offset of its first character; {@code end} is just past its last
 * @param line from 1, as is {@code column}
 * @param shared it has an anchor or is an alias, so that a change to it shows elsewhere
 * @param keys a map's keys as written, including merge keys and duplicates
 * @param children the values of those keys, or a list's elements
 */
public record Syntax(
        JsonNode value,
        Style style,
        int start,
        int end,
        int line,
        int column,
        boolean shared,
        List<Syntax> keys,
        List<Syntax> children) {
    public enum Style {
        /** A map or list laid out by indentation. */
        BLOCK,
        /** A map or list in brackets. */
        FLOW,
        PLAIN,
        SINGLE_QUOTED,
        DOUBLE_QUOTED,
        /** Text after {@code |} or {@code >}. */
        LINES
    }

    /** The position among the children of a key or an index; -1 if it is not written here. */
    public int find(String step) {
        if (value.isArray()) {
            int index = JsonPointer.compile("/" + step).getMatchingIndex();
            return index < children.size() ? index : -1;
        }
        for (int index = keys.size() - 1; index >= 0; index--) {
            if (keys.get(index).value.asText().equals(step)) {
                return index;
            }
        }
        return -1;
    }

    /** The key or element at a JSON Pointer or, where that is not written, the nearest one above it. */
    public Syntax nearest(String pointer) {
        Syntax holder = this;
        Syntax found = this;
        for (JsonPointer rest = JsonPointer.compile(pointer); !rest.matches(); rest = rest.tail()) {
            int index = holder.find(rest.getMatchingProperty());
            if (index < 0) {
                break;
            }
            found = (holder.keys.isEmpty() ? holder.children : holder.keys).get(index);
            holder = holder.children.get(index);
        }
        return found;
    }

    /** Adds the file, line and column to an error in one of this value's fields. */
    public InputException locate(String file, InvalidFieldException fault) {
        Syntax place = nearest(fault.pointer());
        return Documents.fault(file, place.line, place.column, String.valueOf(fault.getMessage()));
    }
}
