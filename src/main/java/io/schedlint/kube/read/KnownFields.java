package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.advice.cause.Cause;
import io.schedlint.document.json.Field;
import io.schedlint.model.Effort;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.Unmodelled;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What schedlint knows about one field of a custom resource, and about the fields inside it. The head of
 * operator-fields.yaml describes the data.
 *
 * @param known the harmless keys besides those of {@code inner}; null if any key is harmless
 * @param domains empty unless only the keys under these domains are checked
 * @param effect null if the field itself is harmless
 */
record KnownFields(
        @Nullable KeyPatterns known,
        List<String> domains,
        Map<String, KnownFields> inner,
        @Nullable Effect effect) {
    static final KnownFields ANY = new KnownFields(null, List.of(), Map.of(), null);

    /** Bounds what is kept of a resource that has very many. */
    static final int MOST_FOUND = 8;

    private static final String EACH = "*";
    private static final Set<String> KEYWORDS =
            Set.of("known", "domains", "changes", "restricts", "unless", "inUpdates");

    /** @param what follows the field's name in the finding */
    private record Effect(String what, Unmodelled.Reach reach, List<String> unless, boolean onlyInUpdates) {}

    static KnownFields read(Field data) {
        Map<String, KnownFields> inner = new HashMap<>();
        data.keys().stream().filter(key -> !KEYWORDS.contains(key)).forEach(key -> inner.put(key, read(data.get(key))));
        Field what = data.get("changes").or(data.get("restricts"));
        return new KnownFields(
                data.get("known").isPresent() ? KeyPatterns.of(data.get("known").text()) : null,
                KeyPatterns.words(data.get("domains").text()),
                Map.copyOf(inner),
                what.isPresent()
                        ? new Effect(
                                what.text(),
                                data.get("changes").isPresent()
                                        ? Unmodelled.Reach.EVERYTHING
                                        : Unmodelled.Reach.HOLDS_BACK,
                                data.get("unless").words(),
                                data.get("inUpdates").flag())
                        : null);
    }

    /** The pointers to the fields of the resource that are neither modelled nor harmless, in the document's order. */
    List<String> findUncertain(JsonNode resource) {
        List<String> found = new ArrayList<>();
        find(resource, "", found);
        return found;
    }

    private void find(JsonNode node, String pointer, List<String> found) {
        if (effect != null && !effect.unless.contains(node.asText()) && found.size() < MOST_FOUND) {
            found.add(pointer);
        }
        KnownFields each = inner.get(EACH);
        for (int index = 0; each != null && node.isArray() && index < node.size(); index++) {
            Effort.spend(1);
            each.find(node.get(index), pointer + "/" + index, found);
        }
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            Effort.spend(1);
            String key = field.getKey();
            KnownFields level = inner.getOrDefault(key, each);
            if (key.isEmpty() || isUnset(field.getValue(), level)) {
                continue;
            }
            if (level != null) {
                level.find(field.getValue(), pointer + PatchOperation.step(key), found);
            } else if (isUnknown(key) && found.size() < MOST_FOUND) {
                found.add(pointer + PatchOperation.step(key));
            }
        }
    }

    /** Charts write empty values for what is not set. An empty map is a value, since it often switches something on. */
    private boolean isUnset(JsonNode value, @Nullable KnownFields level) {
        boolean countsByPresence = !domains.isEmpty() && level != null;
        return value.isNull()
                || (value.isArray() && value.isEmpty())
                || (value.isTextual() && value.textValue().isEmpty() && !countsByPresence);
    }

    private boolean isUnknown(String key) {
        String prefix = "." + key.substring(0, Math.max(0, key.indexOf('/')));
        return known != null
                && !known.matches(key)
                && (domains.isEmpty() || domains.stream().anyMatch(domain -> prefix.endsWith("." + domain)));
    }

    /** What follows from a field that {@link #findUncertain} found. */
    Unmodelled explain(String pointer) {
        KnownFields level = this;
        for (String step : PatchOperation.steps(pointer)) {
            level = level.inner.getOrDefault(step, level.inner.getOrDefault(EACH, ANY));
        }
        Effect found = level.effect;
        String name = Cause.path(pointer)
                .replaceFirst("^.*?metadata\\.annotations\\.", "the annotation ")
                .replaceFirst("^.*?metadata\\.labels\\.", "the label ");
        return found == null
                ? new Unmodelled(
                        pointer, "the effect of " + name + " on the pods is not known", Unmodelled.Reach.OPERATOR_FIELD)
                : new Unmodelled(pointer, name + " " + found.what, found.reach, found.onlyInUpdates);
    }

    /** What must be parsed of a stored resource to find those fields, in the notation of {@link FieldAllowList}. */
    String parsed() {
        StringBuilder notation = new StringBuilder();
        if (known != null) {
            // The contents of a harmless field are skipped, since they may be large.
            notation.append(domains.isEmpty() ? "* " : "* -kubectl.kubernetes.io/last-applied-configuration ");
            known.names().forEach(name -> notation.append(name).append("{} "));
        }
        inner.forEach((key, level) -> notation.append(key.equals(EACH) ? "+" : key)
                .append(level.effect == null ? "{" + level.parsed() + "} " : " "));
        return notation.toString();
    }
}
