package io.schedlint.corpus;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** Takes from a stored object what says nothing about its case. Creation times stay: age can decide a verdict. */
final class Noise {
    private Noise() {}

    static JsonNode strip(JsonNode stored) {
        // The kind comes first, where a reader of a long line looks for it.
        ObjectNode object = ((ObjectNode) stored).objectNode();
        object.set("kind", stored.get("kind"));
        object.set("apiVersion", stored.get("apiVersion"));
        object.setAll(stored.<ObjectNode>deepCopy());

        removeNulls(object);
        remove(object.get("metadata"), "uid", "resourceVersion", "managedFields");
        object.at("/metadata/ownerReferences").forEach(owner -> remove(owner, "uid"));
        switch (object.get("kind").asText()) {
            case "Node" -> removeKubeletBlanks(object.withObjectProperty("status"));
            case "Pod" -> removeTokenVolume(object.get("spec"));
            case "PersistentVolume" -> remove(object.at("/spec/claimRef"), "uid", "resourceVersion");
            case "PriorityClass" -> remove(object, "description");
            default -> {}
        }
        return object;
    }

    private static void removeNulls(JsonNode node) {
        if (node instanceof ObjectNode object) {
            object.removeNulls();
        }
        node.forEach(Noise::removeNulls);
    }

    private static void removeKubeletBlanks(ObjectNode status) {
        status.remove("daemonEndpoints");
        if (status.withObjectProperty("nodeInfo")
                .removeIf(value -> value.asText().isEmpty())
                .isEmpty()) {
            status.remove("nodeInfo");
        }
    }

    /** Every pod gets one, under a random name. */
    private static void removeTokenVolume(JsonNode spec) {
        removeTokenFrom(spec, "volumes");
        spec.path("initContainers").forEach(container -> removeTokenFrom(container, "volumeMounts"));
        spec.path("containers").forEach(container -> removeTokenFrom(container, "volumeMounts"));
    }

    private static void removeTokenFrom(JsonNode parent, String field) {
        if (parent.get(field) instanceof ArrayNode list
                && list.removeIf(item -> item.path("name").asText().startsWith("kube-api-access-"))
                        .isEmpty()) {
            remove(parent, field);
        }
    }

    private static void remove(JsonNode node, String... fields) {
        if (node instanceof ObjectNode object) {
            object.remove(List.of(fields));
        }
    }
}
