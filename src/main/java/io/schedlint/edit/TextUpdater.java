package io.schedlint.edit;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.InputException;
import io.schedlint.document.text.Documents;
import io.schedlint.document.text.Syntax;
import java.util.List;
import java.util.Map;

/** Edits a text until it parses to a wanted tree. It makes one minimal edit at a time, and parses again after each. */
final class TextUpdater {
    private static final int MOST_STEPS = 200;

    private final Splices splices;

    private TextUpdater(Splices splices) {
        this.splices = splices;
    }

    /** The result is checked to parse to the wanted tree, and keeps all comments. */
    static String rewrite(String original, Syntax parsed, JsonNode wanted) throws UnsafeEditException {
        Layout layout = new Layout(original, parsed);
        DisplacedComments comments = new DisplacedComments(parsed, layout.lineEnd);
        String text = original;
        Syntax root = parsed;
        for (int step = 0; !root.value().equals(wanted); step++) {
            if (step == MOST_STEPS || !isEditableInside(root, wanted)) {
                throw root.shared() ? UnsafeEditException.anchored() : UnsafeEditException.misread();
            }
            Edit edit = new TextUpdater(new Splices(text, layout)).inside(root, wanted);
            String edited = Edit.apply(List.of(edit), text);
            Syntax editedRoot = parse(edited);
            comments.follow(edit, text, root, edited, editedRoot);
            text = edited;
            root = editedRoot;
        }
        String commented = comments.restore(text, root);
        if (!commented.equals(text) && !parse(commented).value().equals(wanted)) {
            throw UnsafeEditException.misread();
        }
        return commented;
    }

    private static Syntax parse(String text) throws UnsafeEditException {
        try {
            return Documents.single(text, "");
        } catch (InputException e) {
            throw UnsafeEditException.misread();
        }
    }

    private static boolean isEditableInside(Syntax node, JsonNode wanted) {
        return !node.shared()
                && !node.children().isEmpty()
                && !wanted.isEmpty()
                && node.value().getNodeType() == wanted.getNodeType();
    }

    private Edit inside(Syntax node, JsonNode wanted) throws UnsafeEditException {
        return wanted.isArray() ? inList(node, wanted) : inMap(node, wanted);
    }

    private Edit child(Syntax parent, int index, JsonNode wanted) throws UnsafeEditException {
        Syntax child = parent.children().get(index);
        if (isEditableInside(child, wanted)) {
            return inside(child, wanted);
        }
        requireUnshared(child);
        return splices.replace(parent, index, wanted);
    }

    private Edit inMap(Syntax map, JsonNode wanted) throws UnsafeEditException {
        for (Map.Entry<String, JsonNode> field : wanted.properties()) {
            JsonNode present = map.value().get(field.getKey());
            if (present == null) {
                return add(map, field.getKey(), wanted);
            }
            if (!present.equals(field.getValue())) {
                return child(map, written(map, field.getKey()), field.getValue());
            }
        }
        for (Map.Entry<String, JsonNode> field : map.value().properties()) {
            if (!wanted.has(field.getKey())) {
                return remove(map, written(map, field.getKey()));
            }
        }
        throw UnsafeEditException.misread();
    }

    /** A key that replaces another, as when a typo is fixed, keeps the old key's line and comment. */
    private Edit add(Syntax map, String key, JsonNode wanted) {
        JsonNode value = wanted.path(key);
        for (int index = 0; index < map.keys().size(); index++) {
            Syntax oldKey = map.keys().get(index);
            JsonNode old = map.children().get(index).value();
            String oldName = oldKey.value().asText();
            boolean leaves = map.value().has(oldName) && !wanted.has(oldName) && !oldKey.shared();
            if (leaves && (old.equals(value) || (old.isTextual() && value.isTextual()))) {
                return splices.rename(oldKey, key);
            }
        }
        return splices.insert(map, map.children().size(), key, value);
    }

    private Edit inList(Syntax list, JsonNode wanted) throws UnsafeEditException {
        JsonNode present = list.value();
        int index = 0;
        while (index < present.size() && present.get(index).equals(wanted.get(index))) {
            index++;
        }
        if (present.size() > wanted.size()
                && (index == wanted.size() || comesAfter(index, wanted.get(index), present))) {
            return remove(list, index);
        }
        if (present.size() < wanted.size()
                && (index == present.size() || comesAfter(index, present.get(index), wanted))) {
            return splices.insert(list, index, null, wanted.get(index));
        }
        return child(list, index, wanted.get(index));
    }

    private Edit remove(Syntax parent, int index) throws UnsafeEditException {
        requireUnshared(parent.children().get(index));
        if (parent.children().size() == 1) {
            throw UnsafeEditException.misread();
        }
        return splices.remove(parent, index);
    }

    private static boolean comesAfter(int index, JsonNode element, JsonNode list) {
        for (int later = index + 1; later < list.size(); later++) {
            if (list.get(later).equals(element)) {
                return true;
            }
        }
        return false;
    }

    /** The position of a key whose value is written in this very map, and not merged into it. */
    private static int written(Syntax map, String key) throws UnsafeEditException {
        int index = map.find(key);
        if (index < 0 || !map.children().get(index).value().equals(map.value().get(key))) {
            throw UnsafeEditException.anchored();
        }
        return index;
    }

    private static void requireUnshared(Syntax node) throws UnsafeEditException {
        if (node.shared()) {
            throw UnsafeEditException.anchored();
        }
        for (Syntax child : node.children()) {
            requireUnshared(child);
        }
    }
}
