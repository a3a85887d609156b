package io.schedlint.kube;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Json;
import io.schedlint.document.text.Documents;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.testing.Io;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Valid documents with parts replaced. Random bytes alone would seldom get past a parser to the code behind it. */
public final class SampleObjects {
    private static final List<JsonNode> DOCUMENTS = new ArrayList<>();

    static {
        for (String name : List.of("release.yaml", "cluster.yaml", "format-1.json")) {
            Documents.each(
                    Io.read(Path.of("src/test/resources/snapshot", name)),
                    name,
                    document -> DOCUMENTS.add(document.value()));
        }
    }

    private SampleObjects() {}

    public static JsonNode document(FuzzedDataProvider data) {
        JsonNode document = data.pickValue(DOCUMENTS).deepCopy();
        for (int changes = data.consumeInt(0, 4); changes > 0; changes--) {
            change(document, data);
        }
        return document;
    }

    public static String text(String sample, FuzzedDataProvider data) {
        StringBuilder text = new StringBuilder(sample);
        for (int changes = data.consumeInt(0, 4); changes > 0; changes--) {
            int start = data.consumeInt(0, text.length());
            text.replace(start, start + data.consumeInt(0, 12), data.consumeString(16));
        }
        return text.toString();
    }

    /** Of a value that exists, or of a new one. */
    public static String pointer(JsonNode node, FuzzedDataProvider data) {
        if (node.isEmpty() || data.consumeInt(0, 9) == 0) {
            return PatchOperation.step(node.isArray() ? "-" : data.consumeString(6));
        }
        List<String> steps = new ArrayList<>();
        node.fieldNames().forEachRemaining(steps::add);
        int index = data.consumeInt(0, node.size() - 1);
        String step = PatchOperation.step(node.isArray() ? Integer.toString(index) : steps.get(index));
        return step
                + (node.at(step).isContainerNode() && data.consumeInt(0, 5) > 0 ? pointer(node.at(step), data) : "");
    }

    public static Object value(FuzzedDataProvider data) {
        return switch (data.consumeInt(0, 6)) {
            case 0 -> data.consumeString(24);
            case 1 -> data.consumeLong();
            case 2 -> data.consumeBoolean();
            case 3 -> Map.of();
            case 4 -> List.of();
            case 5 -> List.of(value(data));
            default -> Map.of(data.consumeString(24), value(data));
        };
    }

    private static void change(JsonNode document, FuzzedDataProvider data) {
        JsonPointer pointer = JsonPointer.compile(pointer(document, data));
        JsonNode value = Json.tree(data.consumeInt(0, 7) == 0 ? null : value(data));
        JsonNode parent = document.at(pointer.head());
        if (parent instanceof ObjectNode object) {
            object.set(pointer.last().getMatchingProperty(), value);
        } else if (parent instanceof ArrayNode array) {
            array.insert(0, value);
        }
    }
}
