package io.schedlint.gitops.origin;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Json;
import io.schedlint.document.text.Documents;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.render.Trees;
import java.util.ArrayList;
import java.util.List;

/**
 * Values for a chart, from one file or one field of a HelmRelease or Application.
 *
 * @param text what Helm is given
 */
public record ValuesLayer(JsonNode values, String text, Origin origin) {
    public static ValuesLayer of(JsonNode values, Origin origin) {
        JsonNode map = values.isObject() ? values : Json.NODES.objectNode();
        return new ValuesLayer(map, Trees.asYaml(map), origin);
    }

    public static ValuesLayer of(ManifestFile file) {
        JsonNode values = parse(file.text(), file.name());
        return new ValuesLayer(values, file.text(), WrittenOrigin.ofFile(file, values));
    }

    /** Helm merges the documents of one file. */
    public static JsonNode parse(String text, String name) {
        List<JsonNode> documents = new ArrayList<>();
        Documents.eachWhole(text, name, document -> documents.add(document.value()));
        if (!documents.stream().allMatch(document -> document.isObject() || document.isNull())) {
            throw new InputException(name + " is not a map of values");
        }
        return documents.stream().filter(JsonNode::isObject).reduce(Json.NODES.objectNode(), Trees::merged);
    }
}
