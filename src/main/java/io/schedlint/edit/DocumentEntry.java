package io.schedlint.edit;

import io.schedlint.document.text.Syntax;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A key of a map, or an element of a list, at any depth of a document.
 *
 * @param keys those of the maps that lead to it, ending with its own if it has one
 * @param start offset of its key, or of the element
 * @param parent null at the top level
 */
record DocumentEntry(
        List<String> keys, int start, Syntax node, @Nullable DocumentEntry parent) {
    /** In the order of the text. */
    static List<DocumentEntry> all(Syntax root) {
        List<DocumentEntry> entries = new ArrayList<>();
        collect(root, null, entries);
        return entries;
    }

    private static void collect(Syntax node, @Nullable DocumentEntry parent, List<DocumentEntry> entries) {
        for (int index = 0; index < node.children().size(); index++) {
            Syntax child = node.children().get(index);
            List<String> keys = new ArrayList<>(parent == null ? List.of() : parent.keys);
            int start = child.start();
            if (!node.keys().isEmpty()) {
                keys.add(node.keys().get(index).value().asText());
                start = node.keys().get(index).start();
            }
            DocumentEntry entry = new DocumentEntry(keys, start, child, parent);
            entries.add(entry);
            collect(child, entry, entries);
        }
    }

    boolean isBlockElement() {
        return start == node.start() && node.style() == Syntax.Style.BLOCK;
    }

    boolean hasValueOf(DocumentEntry other) {
        return node.value().equals(other.node.value());
    }

    /** How many levels, counted upwards, have equal values. This tells equal entries in different list items apart. */
    int sharedValues(DocumentEntry other) {
        if (!hasValueOf(other)) {
            return 0;
        }
        return 1 + (parent == null || other.parent == null ? 0 : parent.sharedValues(other.parent));
    }

    /** How many keys the two have in common, counted from the end. */
    int sharedKeys(DocumentEntry other) {
        int shared = 0;
        while (shared < Math.min(keys.size(), other.keys.size())
                && keys.get(keys.size() - 1 - shared).equals(other.keys.get(other.keys.size() - 1 - shared))) {
            shared++;
        }
        return shared;
    }
}
