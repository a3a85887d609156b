package io.schedlint.model.workload;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds a JSON Patch against a document, adding the parents that it lacks. */
public final class PatchBuilder {
    private final Manifest manifest;
    private final PodSet.Source source;
    private final List<PatchOperation> operations = new ArrayList<>();
    private final Set<String> added = new HashSet<>();

    private boolean hasUnwritableField;

    public PatchBuilder(Manifest manifest, PodSet.Source source) {
        this.manifest = manifest;
        this.source = source;
    }

    public @Nullable Object at(String pointer) {
        return manifest.at(pointer);
    }

    public PatchBuilder set(String field, Object value) {
        String pointer = home(field);
        int lastStep = pointer.lastIndexOf('/');
        String parent = pointer.substring(0, lastStep);
        if (exists(pointer)) {
            operations.add(PatchOperation.replace(pointer, value));
        } else if (exists(parent)) {
            operations.add(PatchOperation.add(pointer, value));
        } else {
            set(
                    parent,
                    Map.of(pointer.substring(lastStep + 1).replace("~1", "/").replace("~0", "~"), value));
        }
        added.add(pointer);
        return this;
    }

    public PatchBuilder append(String field, Object value) {
        String list = home(field);
        if (list.equals(OperatorPodSet.IMPLIED)) {
            return this;
        }
        if (exists(list)) {
            operations.add(PatchOperation.add(list + "/-", value));
            return this;
        }
        return set(list, List.of(value));
    }

    /** Does nothing if the field is absent. */
    public PatchBuilder remove(String field) {
        String pointer = home(field);
        if (exists(pointer)) {
            operations.add(PatchOperation.remove(pointer));
        }
        return this;
    }

    /** Removes an entry, or the list or map itself if that was its last. */
    public PatchBuilder removeEntry(String pointer) {
        String home = home(pointer);
        String parent = home.substring(0, home.lastIndexOf('/'));
        return remove(size(parent) == 1 ? parent : home);
    }

    /** The size of a list or map; 0 for anything else. */
    public int size(String pointer) {
        Object value = at(pointer);
        return value instanceof List<?> list ? list.size() : value instanceof Map<?, ?> map ? map.size() : 0;
    }

    /** Empty if any change is to a field that the document cannot express. */
    public List<PatchOperation> operations() {
        return hasUnwritableField ? List.of() : List.copyOf(operations);
    }

    /** Builds an ordered map from alternating keys and values. Empty strings are left out. */
    public static Map<String, Object> fields(Object... keysAndValues) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int index = 0; index < keysAndValues.length; index += 2) {
            if (!keysAndValues[index + 1].equals("")) {
                fields.put(keysAndValues[index].toString(), keysAndValues[index + 1]);
            }
        }
        return fields;
    }

    private String home(String field) {
        String home = source.locate(field);
        hasUnwritableField |= home == null;
        return home == null ? field : home;
    }

    private boolean exists(String pointer) {
        return pointer.isEmpty() || added.contains(pointer) || manifest.has(pointer);
    }
}
