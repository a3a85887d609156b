package io.schedlint.gitops.origin;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.render.kustomize.Fragment.YamlDocument;
import java.util.List;
import java.util.function.UnaryOperator;

/** A tree whose fields are found at other paths of another. */
record MovedOrigin(Origin whole, UnaryOperator<List<String>> pathOf) implements Origin {
    @Override
    public Place find(List<String> field) {
        return whole.find(pathOf.apply(field));
    }

    @Override
    public List<YamlDocument> documents(List<String> field) {
        return whole.documents(pathOf.apply(field));
    }

    @Override
    public Origin parsed(List<String> field, JsonNode tree) {
        return whole.parsed(pathOf.apply(field), tree);
    }
}
