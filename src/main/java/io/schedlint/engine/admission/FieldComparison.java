package io.schedlint.engine.admission;

import io.schedlint.model.Effort;
import io.schedlint.model.Quantity;
import io.schedlint.model.workload.PatchOperation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the values of an immutable field as the API server does, after it has filled in their defaults. */
final class FieldComparison {
    private static final int MOST_DIFFERENCES = 20;

    /** By field name, the values that mean the same as none. */
    private static final Map<String, String> DEFAULTS = Map.of(
            "podManagementPolicy", "OrderedReady",
            "volumeMode", "Filesystem",
            "revisionHistoryLimit", "10",
            "completions", "1",
            "completionMode", "NonIndexed",
            "status", "True");

    /** Maps whose keys the author chooses. */
    private static final Set<String> FREE_MAPS = Set.of("labels", "annotations", "matchLabels", "requests", "limits");

    /** Any other field is set by the API server, such as a claim's status, or is unknown to it and dropped. */
    private static final Pattern KNOWN = Pattern.compile("""
            /spec/volumeClaimTemplates/\\d+/(metadata(/(name|labels|annotations))?|spec(/(accessModes|storageClassName|volumeMode\
            |volumeName|volumeAttributesClassName|resources(/requests|/limits)?|dataSource(Ref)?(/(apiGroup|kind|name))?))?)\
            |.*/selector(/matchLabels|/matchExpressions(/\\d+/(key|operator|values))?)?\
            |/spec/podFailurePolicy/rules(/\\d+/(action|onExitCodes(/(containerName|operator|values))?|onPodConditions(/\\d+/(type|status))?))?\
            |/spec/successPolicy/rules(/\\d+/(succeededIndexes|succeededCount))?""");

    /** A value is null where it is absent or has its default. */
    record Difference(
            String pointer,
            @Nullable Object stored,
            @Nullable Object applied) {}

    private FieldComparison() {}

    static List<Difference> differences(String field, @Nullable Object stored, @Nullable Object applied) {
        List<Difference> found = new ArrayList<>();
        compare(field, normalized(field, stored), normalized(field, applied), found);
        return found;
    }

    /** A single value as text, with the field's default or nothing for an absent one. Null for a list or a map. */
    static @Nullable String text(String pointer, @Nullable Object value) {
        if (value == null) {
            return isFree(parent(pointer)) ? "" : DEFAULTS.getOrDefault(name(pointer), "");
        }
        return value instanceof String text ? (text.isEmpty() ? "\"\"" : text) : null;
    }

    private static @Nullable Object normalized(String pointer, @Nullable Object value) {
        Effort.spend(4);
        if (value instanceof Map<?, ?> map) {
            Map<String, Object> fields = new TreeMap<>();
            map.forEach((key, inner) -> {
                String child = pointer + PatchOperation.step(key.toString());
                Object kept = isFree(pointer) || KNOWN.matcher(child).matches() ? normalized(child, inner) : null;
                if (kept != null) {
                    fields.put(key.toString(), kept);
                }
            });
            return fields.isEmpty() ? null : fields;
        }
        if (value instanceof List<?> list) {
            List<Object> elements = new ArrayList<>();
            list.forEach(element -> elements.add(
                    Objects.requireNonNullElse(normalized(pointer + "/" + elements.size(), element), Map.of())));
            return elements.isEmpty() ? null : elements;
        }
        // A snapshot saves true in place of an annotation's value.
        if (value == null || value instanceof Boolean) {
            return value;
        }
        // An empty class means no class, and an absent one the default class. Tools differ on a label that is null or
        // empty.
        String text = value.toString();
        boolean isAbsent = text.isEmpty()
                ? !name(pointer).equals("storageClassName")
                : !isFree(parent(pointer)) && text.equals(DEFAULTS.get(name(pointer)));
        return isAbsent ? null : text;
    }

    private static void compare(
            String pointer, @Nullable Object stored, @Nullable Object applied, List<Difference> found) {
        if (stored instanceof Map<?, ?> before && applied instanceof Map<?, ?> after) {
            Stream.concat(before.keySet().stream(), after.keySet().stream())
                    .distinct()
                    .forEach(key -> compare(
                            pointer + PatchOperation.step(key.toString()), before.get(key), after.get(key), found));
        } else if (stored instanceof List<?> before
                && applied instanceof List<?> after
                && before.size() == after.size()) {
            for (int index = 0; index < before.size(); index++) {
                compare(pointer + "/" + index, before.get(index), after.get(index), found);
            }
        } else if (!isSame(pointer, stored, applied) && found.size() < MOST_DIFFERENCES) {
            found.add(new Difference(pointer, stored, applied));
        }
    }

    private static boolean isSame(String pointer, @Nullable Object stored, @Nullable Object applied) {
        if (stored == null || applied == null) {
            return stored == null && applied == null;
        }
        if (!Set.of("requests", "limits").contains(name(parent(pointer)))) {
            return stored instanceof Boolean || stored.equals(applied);
        }
        try {
            return Quantity.parse(stored.toString()).compareTo(Quantity.parse(applied.toString())) == 0;
        } catch (IllegalArgumentException e) {
            return stored.equals(applied);
        }
    }

    private static boolean isFree(String pointer) {
        return FREE_MAPS.contains(name(pointer));
    }

    private static String parent(String pointer) {
        return pointer.substring(0, Math.max(0, pointer.lastIndexOf('/')));
    }

    private static String name(String pointer) {
        return pointer.substring(pointer.lastIndexOf('/') + 1);
    }
}
