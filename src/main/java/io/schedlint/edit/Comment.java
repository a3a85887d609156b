package io.schedlint.edit;

import io.schedlint.document.text.Syntax;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A YAML comment, from its {@code #} to the end of its line. */
record Comment(int start, String text) {
    /** In the order of the text. */
    static List<Comment> all(String text, Syntax root) {
        BitSet inScalars = new BitSet();
        markScalars(text, root, inScalars);
        List<Comment> comments = new ArrayList<>();
        int at = text.indexOf('#');
        while (at >= 0) {
            int next = at + 1;
            if (!inScalars.get(at)) {
                next = LineBounds.end(text, at);
                comments.add(new Comment(at, text.substring(at, next)));
            }
            at = text.indexOf('#', next);
        }
        return comments;
    }

    private static void markScalars(String text, Syntax node, BitSet marks) {
        if (node.style() == Syntax.Style.LINES) {
            // A comment may follow the | or the >.
            marks.set(Math.min(node.end(), LineBounds.end(text, node.start())), node.end());
        } else if (node.style() != Syntax.Style.BLOCK && node.style() != Syntax.Style.FLOW) {
            marks.set(node.start(), node.end());
        }
        node.keys().forEach(key -> markScalars(text, key, marks));
        node.children().forEach(child -> markScalars(text, child, marks));
    }
}
