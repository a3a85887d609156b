package io.schedlint.render.kustomize;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.json.Json;
import io.schedlint.document.text.Documents;
import io.schedlint.document.text.Syntax;
import io.schedlint.edit.Edit;
import io.schedlint.edit.TreeEdit;
import io.schedlint.edit.UnsafeEditException;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.render.Rewrite;
import io.schedlint.render.Trees;
import io.schedlint.render.kustomize.Fragment.Reach;
import io.schedlint.render.kustomize.Fragment.YamlDocument;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A new value for a field, at the place where that is written.
 *
 * @param value a missing node to remove the field
 */
public record FieldEdit(Reach field, JsonNode value) {
    /** Empty if an edit cannot be made safely, or would overwrite a variable. */
    public static List<Rewrite> rewrites(List<FieldEdit> changes) {
        Map<YamlDocument, JsonNode> wanted = new LinkedHashMap<>();
        for (FieldEdit change : changes) {
            String old = change.field.written().isMissingNode() ? "" : Json.text(change.field.written());
            if (old.contains("${") || old.contains("{{")) {
                return List.of();
            }
            YamlDocument passage = change.field.fragment().passage();
            JsonNode soFar = wanted.getOrDefault(passage, passage.root().value());
            wanted.put(passage, Trees.with(soFar, change.field.path(), change.value));
        }
        Map<ManifestFile, List<Edit>> edits = new LinkedHashMap<>();
        YamlDocument previous = null;
        try {
            for (YamlDocument passage : wanted.keySet().stream()
                    .sorted(Comparator.comparing(
                                    (YamlDocument each) -> each.file().name())
                            .thenComparingInt(YamlDocument::start))
                    .toList()) {
                // An inline patch lies within the document that holds it.
                if (previous != null && previous.file().equals(passage.file()) && previous.end() > passage.start()) {
                    return List.of();
                }
                previous = passage;
                String text = passage.file().text().substring(passage.start(), passage.end());
                Syntax root = Documents.single(text, "");
                JsonNode tree = wanted.getOrDefault(passage, root.value());
                // An item of a List reads as a list of one.
                tree = root.value().isArray() && tree.isObject() ? Trees.with(root.value(), List.of("0"), tree) : tree;
                edits.computeIfAbsent(passage.file(), unused -> new ArrayList<>())
                        .add(new Edit(passage.start(), passage.end(), TreeEdit.whole(text, root, tree)));
            }
        } catch (UnsafeEditException e) {
            return List.of();
        }
        List<Rewrite> rewrites = new ArrayList<>();
        edits.forEach((file, own) -> rewrites.add(new Rewrite(file, Edit.apply(own, file.text()))));
        return rewrites;
    }
}
