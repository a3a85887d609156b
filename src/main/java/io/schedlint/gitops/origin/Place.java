package io.schedlint.gitops.origin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.schedlint.render.SourceLine;
import io.schedlint.render.kustomize.FieldEdit;
import io.schedlint.render.kustomize.Fragment.Reach;
import io.schedlint.render.kustomize.Fragment.YamlDocument;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a field is written, or would be.
 *
 * @param field null if it cannot be edited there
 * @param file the YAML of the file that the field holds, if a generator has read one into it
 */
public record Place(SourceLine line, @Nullable Reach field, List<YamlDocument> file) {
    static Place of(Reach field) {
        return new Place(field.place(), field, List.of());
    }

    static Place at(SourceLine line) {
        return new Place(line, null, List.of());
    }

    /** Null if it cannot be edited. A string stays a string, as it must in a ConfigMap or a parameter. */
    @Nullable
    FieldEdit edit(JsonNode value) {
        if (field == null) {
            return null;
        }
        boolean staysText = field.written().isTextual() && (value.isNumber() || value.isBoolean());
        return new FieldEdit(field, staysText ? TextNode.valueOf(value.asText()) : value);
    }
}
