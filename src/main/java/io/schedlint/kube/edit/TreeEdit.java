package io.schedlint.kube.edit;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.kube.text.Syntax;
import java.util.List;

/** Edits a document that is no Kubernetes object, such as Helm's values or a patch, until it reads as a given tree. */
public final class TreeEdit {
    private TreeEdit() {}

    /** @param root the text's only document, which may be empty */
    public static String whole(String text, Syntax root, JsonNode wanted) throws UnsafeEditException {
        if (!root.children().isEmpty()) {
            return Reconciler.rewrite(text, root, wanted);
        }
        Layout layout = new Layout(text, root);
        String block = layout.block(wanted, 0);
        if (root.end() > root.start()) {
            return Edit.apply(List.of(new Edit(root.start(), root.end(), block)), text);
        }
        boolean ended = LineBounds.start(text, text.length()) == text.length();
        return text + (ended ? "" : layout.lineEnd) + block + layout.lineEnd;
    }
}
