package io.schedlint.edit;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.text.Documents;
import io.schedlint.document.text.Syntax;
import java.util.List;

/** Edits a document that is not a Kubernetes object, such as Helm values or a patch, to match a given tree. */
public final class TreeEdit {
    private TreeEdit() {}

    /** @param root the text's only document, which may be empty */
    public static String whole(String text, Syntax root, JsonNode wanted) throws UnsafeEditException {
        if (!root.children().isEmpty()) {
            return TextUpdater.rewrite(text, root, wanted);
        }
        Layout layout = new Layout(text, root);
        String block = layout.block(wanted, 0);
        if (root.end() > root.start()) {
            StringBuilder comments = new StringBuilder();
            Comment.all(text, root).stream()
                    .filter(comment -> comment.start() > root.start() && comment.start() < root.end())
                    .forEach(comment -> comments.append(comment.text()).append(layout.lineEnd));
            return Edit.apply(List.of(new Edit(root.start(), root.end(), comments + block)), text);
        }
        boolean ended = LineBounds.start(text, text.length()) == text.length();
        return text + (ended ? "" : layout.lineEnd) + block + layout.lineEnd;
    }

    /** A map or a list as YAML in block style, without a line break at its end. */
    public static String yaml(JsonNode value) {
        return new Layout("", Documents.single("", "")).block(value, 0);
    }
}
