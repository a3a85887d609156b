package io.schedlint.engine.admission.security;

import io.schedlint.model.workload.PatchOperation;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A field of a manifest: its JSON Pointer and its value. */
record SecurityField(String pointer, @Nullable Object value) {
    SecurityField at(String path) {
        Object inner = value;
        for (String step : PatchOperation.steps(path)) {
            inner = inner instanceof Map<?, ?> map ? map.get(step) : null;
        }
        return new SecurityField(pointer + "/" + path, inner);
    }

    Stream<SecurityField> elements() {
        return value instanceof List<?> list
                ? IntStream.range(0, list.size())
                        .mapToObj(index -> new SecurityField(pointer + "/" + index, list.get(index)))
                : Stream.empty();
    }

    /** The values whose keys start with the prefix. */
    Stream<SecurityField> under(String prefix) {
        return value instanceof Map<?, ?> map
                ? map.keySet().stream()
                        .map(Object::toString)
                        .filter(key -> key.startsWith(prefix))
                        .map(key -> at(PatchOperation.step(key).substring(1)))
                : Stream.empty();
    }

    /** Empty if the field is absent. */
    String text() {
        return value == null ? "" : value.toString();
    }

    boolean is(String... texts) {
        return List.of(texts).contains(text());
    }
}
