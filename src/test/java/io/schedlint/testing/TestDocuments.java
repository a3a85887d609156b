package io.schedlint.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;

/** Reads JSON and YAML without the product's own readers, which are under test. */
public final class TestDocuments {
    private static final ObjectMapper JSON = new ObjectMapper();

    private TestDocuments() {}

    public static JsonNode parse(String json) {
        return Io.unchecked(() -> JSON.readTree(json));
    }

    /** Maps, lists and trees as JSON; a string is taken to be JSON already. */
    public static String json(Object value) {
        return value instanceof String text ? text : JSON.valueToTree(value).toString();
    }

    /** The JSON of a List that holds the objects. */
    public static String list(Iterable<JsonNode> objects) {
        ObjectNode list = JSON.createObjectNode().put("apiVersion", "v1").put("kind", "List");
        objects.forEach(list.putArray("items")::add);
        return list.toString();
    }

    /** As one line of YAML. */
    public static String line(JsonNode value) {
        DumperOptions options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.FLOW);
        options.setSplitLines(false);
        String yaml =
                new Yaml(options).dump(JSON.convertValue(value, Object.class)).strip();
        // A text with a line break would be spread over several.
        return yaml.contains("\n") ? value.toString() : yaml;
    }

    /** The objects of a YAML stream, with Lists unwrapped. */
    public static List<ObjectNode> objects(String yaml) {
        List<ObjectNode> objects = new ArrayList<>();
        LoaderOptions options = new LoaderOptions();
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        for (Object document : new Yaml(options).loadAll(yaml)) {
            if (document == null) {
                continue;
            }
            ObjectNode object = JSON.valueToTree(document);
            if (object.path("kind").asText().equals("List")) {
                object.path("items").forEach(item -> objects.add((ObjectNode) item));
            } else {
                objects.add(object);
            }
        }
        return objects;
    }
}
