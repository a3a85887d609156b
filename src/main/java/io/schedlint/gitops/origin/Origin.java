package io.schedlint.gitops.origin;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.render.SourceLine;
import io.schedlint.render.Trees;
import io.schedlint.render.kustomize.FieldEdit;
import io.schedlint.render.kustomize.Fragment;
import io.schedlint.render.kustomize.Fragment.YamlDocument;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Where an object, or a part of one, comes from. Nothing is read or rendered until it is asked. */
public interface Origin {
    /** The empty path gives the place where the object begins. */
    Place find(List<String> field);

    default SourceLine definition() {
        return find(List.of()).line();
    }

    /** The YAML documents that a field holds as text, as a ConfigMap holds values or a Kustomization a patch. */
    default List<YamlDocument> documents(List<String> field) {
        Place place = find(field);
        return place.field() == null ? place.file() : place.field().documents();
    }

    /** The origin of the tree that a field holds as text. */
    default Origin parsed(List<String> field, JsonNode tree) {
        return new WrittenOrigin(
                tree,
                () -> documents(field).stream().map(Fragment::whole).toList(),
                () -> find(field).line());
    }

    /** Ways to edit the files, of which each may turn one rendered object into the other. */
    default List<List<FieldEdit>> edits(JsonNode before, JsonNode after) {
        List<FieldEdit> edits = new ArrayList<>();
        for (List<String> field : Trees.differences(before, after, true)) {
            FieldEdit edit = find(field).edit(Trees.at(after, field));
            if (edit == null) {
                return List.of();
            }
            edits.add(edit);
        }
        return List.of(edits);
    }

    /** The origin of a part of the object. */
    default Origin below(String... steps) {
        return new MovedOrigin(
                this, field -> Stream.concat(Stream.of(steps), field.stream()).toList());
    }
}
