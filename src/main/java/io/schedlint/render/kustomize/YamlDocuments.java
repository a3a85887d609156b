package io.schedlint.render.kustomize;

import io.schedlint.document.InputException;
import io.schedlint.document.text.Documents;
import io.schedlint.document.text.Syntax;
import io.schedlint.edit.LineBounds;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.render.kustomize.Fragment.YamlDocument;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits a file, or YAML that is text within a file, into documents that know their lines. */
public final class YamlDocuments {
    private YamlDocuments() {}

    public static List<YamlDocument> in(ManifestFile file) {
        return between(file, 0, file.text().length());
    }

    /** None unless the node is text after a "|". */
    static List<YamlDocument> inText(YamlDocument holder, Syntax node) {
        return node.style() == Syntax.Style.LINES
                ? between(
                        holder.file(),
                        LineBounds.next(holder.file().text(), holder.start() + node.start()),
                        holder.start() + node.end())
                : List.of();
    }

    /** Each document is parsed again by itself, so that it can be edited by itself. */
    private static List<YamlDocument> between(ManifestFile file, int from, int to) {
        String text = file.text();
        List<YamlDocument> passages = new ArrayList<>();
        int above = (int) text.substring(0, from).lines().count();
        try {
            Documents.each(text.substring(from, Math.max(from, to)), file.name(), document -> {
                int start = LineBounds.start(text, from + document.start());
                int end = LineBounds.next(text, from + document.end() - 1);
                Syntax alone = alone(text.substring(start, end));
                if (alone != null && alone.value().equals(document.value())) {
                    passages.add(new YamlDocument(file, start, end, above + document.line(), alone));
                } else if (alone != null
                        && alone.value().isArray()
                        && alone.value().size() == 1) {
                    // An item of a List.
                    passages.add(new YamlDocument(
                            file,
                            start,
                            end,
                            above + document.line(),
                            alone.children().get(0)));
                }
            });
        } catch (InputException e) {
            // The tool has read it, so the check goes on; the rest of this file is not traced.
        }
        return passages;
    }

    private static @Nullable Syntax alone(String text) {
        try {
            return Documents.single(text, "");
        } catch (InputException e) {
            return null;
        }
    }
}
