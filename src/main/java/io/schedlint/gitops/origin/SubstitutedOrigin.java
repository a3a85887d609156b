package io.schedlint.gitops.origin;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.render.kustomize.Fragment.YamlDocument;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An object whose variables or template parameters were filled in. A field that holds one is traced to its definition.
 *
 * @param reference its first group is the name of a variable
 * @param definitions null for a variable that takes its default
 */
public record SubstitutedOrigin(Origin template, Pattern reference, Function<String, @Nullable Place> definitions)
        implements Origin {
    @Override
    public Place find(List<String> field) {
        Place place = template.find(field);
        if (field.isEmpty() || place.field() == null) {
            return place;
        }
        // A map that holds nothing but one variable, such as a node selector, stands for that variable.
        JsonNode written = place.field().written();
        JsonNode leaf = written;
        while (leaf.size() == 1) {
            leaf = leaf.elements().next();
        }
        Matcher variable = reference.matcher(leaf.asText());
        Place definition = variable.find() ? definitions.apply(variable.group(1)) : null;
        if (definition == null) {
            return place;
        }
        boolean isWholeValue = written.isTextual() && variable.group().equals(written.asText());
        return isWholeValue ? definition : Place.at(definition.line());
    }

    @Override
    public List<YamlDocument> documents(List<String> field) {
        return template.documents(field);
    }

    @Override
    public Origin parsed(List<String> field, JsonNode tree) {
        return new SubstitutedOrigin(template.parsed(field, tree), reference, definitions);
    }
}
