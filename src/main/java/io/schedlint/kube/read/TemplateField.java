package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.engine.kinds.schema.KindSchema;
import io.schedlint.engine.kinds.schema.RolloutSchema;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.PodSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A value in a pod template that an apply sets or keeps as a whole: a scalar, or a list without a merge key.
 *
 * @param path from the document's root; the step into an element of a list is the value of its merge key
 * @param holder the name of the field, or of the list, that holds it
 */
record TemplateField(List<String> path, String holder, JsonNode value) {
    /** The lists that a strategic merge patch merges, each with the field that identifies an element. */
    static final Map<String, String> MERGE_KEYS = Map.ofEntries(
            Map.entry("containers", "name"),
            Map.entry("initContainers", "name"),
            Map.entry("env", "name"),
            Map.entry("volumes", "name"),
            Map.entry("imagePullSecrets", "name"),
            Map.entry("resourceClaims", "name"),
            Map.entry("schedulingGates", "name"),
            Map.entry("volumeMounts", "mountPath"),
            Map.entry("volumeDevices", "devicePath"),
            Map.entry("ports", "containerPort"),
            Map.entry("hostAliases", "ip"),
            Map.entry("topologySpreadConstraints", "topologyKey"));

    /** The fields of all of a document's templates. A null is a field too. */
    static List<TemplateField> of(KindSchema kind, JsonNode document) {
        List<TemplateField> fields = new ArrayList<>();
        // A custom resource is patched by a JSON merge patch, which replaces every list.
        Map<String, String> mergeKeys = kind instanceof CustomKind ? Map.of() : MERGE_KEYS;
        for (String template : templates(kind)) {
            if (document.at(template).isObject()) {
                collect(PatchOperation.steps(template), "", "", document.at(template), mergeKeys, fields);
            }
        }
        return fields;
    }

    /** The pointers to the templates that people apply again. ReplicaSets are many, and are left to their owners. */
    static List<String> templates(KindSchema kind) {
        return kind.hasSelector() && !(kind instanceof RolloutSchema)
                ? List.of()
                : kind.sources().stream()
                        .map(PodSet.Source::template)
                        .filter(pointer -> pointer.startsWith("/spec/") && kind.isMutable(pointer))
                        .toList();
    }

    private static void collect(
            List<String> path,
            String holder,
            String field,
            JsonNode value,
            Map<String, String> mergeKeys,
            List<TemplateField> fields) {
        String key = mergeKeys.get(field);
        if (value.isObject()) {
            value.properties()
                    .forEach(entry -> collect(
                            plus(path, entry.getKey()), field, entry.getKey(), entry.getValue(), mergeKeys, fields));
        } else if (value.isArray() && key != null && areDistinct(value, key)) {
            value.forEach(element ->
                    collect(plus(path, element.path(key).asText()), holder, field, element, mergeKeys, fields));
        } else {
            fields.add(new TemplateField(path, holder, value));
        }
    }

    private static boolean areDistinct(JsonNode list, String key) {
        Set<String> seen = new HashSet<>();
        return list.valueStream()
                .allMatch(element ->
                        element.isObject() && seen.add(element.path(key).asText()));
    }

    static List<String> plus(List<String> path, String step) {
        List<String> longer = new ArrayList<>(path.size() + 1);
        longer.addAll(path);
        longer.add(step);
        return longer;
    }

    /** The value in the form of {@link TemplateDigest}; null if it means the same as no value. */
    @Nullable
    String canonical() {
        return TemplateDigest.canonical(holder, step(1), value);
    }

    /** Whether it identifies an element of a list, as a container's name does. */
    boolean isMergeKey() {
        return path.size() > 2 && step(1).equals(MERGE_KEYS.get(step(3))) && step(2).equals(value.asText());
    }

    /** A step of the path, counted from its end: 1 is the field's own name. */
    String step(int fromEnd) {
        return path.get(path.size() - fromEnd);
    }

    /** Removes it from the document, and with it every element of a list that then says nothing. */
    void removeFrom(JsonNode document) {
        remove(document, 0);
    }

    private void remove(JsonNode node, int depth) {
        if (depth == path.size() - 1 && node instanceof ObjectNode holder) {
            holder.remove(path.get(depth));
        } else if (node instanceof ArrayNode list) {
            JsonNode element = elementOf(list, depth);
            if (element != null) {
                remove(element, depth + 1);
                list.removeIf(other -> TemplateDigest.canonical("", path.get(depth - 1), other) == null);
            }
        } else if (node.isObject()) {
            remove(node.path(path.get(depth)), depth + 1);
        }
    }

    /** Sets it unless the document does. Only its merge key adds an element to a list, so add that first. */
    void addTo(JsonNode document) {
        JsonNode node = document;
        for (int depth = 0; depth < path.size() - 1 && node != null; depth++) {
            String step = path.get(depth);
            if (node instanceof ArrayNode list) {
                JsonNode element = elementOf(list, depth);
                node = element == null && isMergeKey() && depth == path.size() - 2 ? list.addObject() : element;
            } else if (!(node instanceof ObjectNode map) || map.has(step)) {
                node = node.get(step);
            } else if (MERGE_KEYS.containsKey(step)) {
                node = map.putArray(step);
            } else {
                node = map.putObject(step);
            }
        }
        // A null in a manifest deletes the field, so it counts as set.
        if (node instanceof ObjectNode holder && !holder.has(step(1))) {
            holder.set(step(1), value);
        }
    }

    private @Nullable JsonNode elementOf(ArrayNode list, int depth) {
        String key = MERGE_KEYS.getOrDefault(path.get(depth - 1), "");
        return list.valueStream()
                .filter(element -> element.path(key).asText().equals(path.get(depth)))
                .findFirst()
                .orElse(null);
    }
}
