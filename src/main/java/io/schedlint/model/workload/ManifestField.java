package io.schedlint.model.workload;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A field of a manifest: its JSON Pointer and its value. */
public record ManifestField(String pointer, @Nullable Object value) {
    public static ManifestField of(Manifest manifest, String pointer) {
        return new ManifestField(pointer, manifest.at(pointer));
    }

    public ManifestField at(String path) {
        Object inner = value;
        for (String step : PatchOperation.steps(path)) {
            inner = inner instanceof Map<?, ?> map ? map.get(step) : null;
        }
        return new ManifestField(pointer + "/" + path, inner);
    }

    public Stream<ManifestField> elements() {
        return value instanceof List<?> list
                ? IntStream.range(0, list.size())
                        .mapToObj(index -> new ManifestField(pointer + "/" + index, list.get(index)))
                : Stream.empty();
    }

    /** The values whose keys start with the prefix. */
    public Stream<ManifestField> under(String prefix) {
        return value instanceof Map<?, ?> map
                ? map.keySet().stream()
                        .map(Object::toString)
                        .filter(key -> key.startsWith(prefix))
                        .map(key -> at(PatchOperation.step(key).substring(1)))
                : Stream.empty();
    }

    /** Empty if the field is absent. */
    public String text() {
        return value == null ? "" : value.toString();
    }

    public boolean is(String... texts) {
        return List.of(texts).contains(text());
    }
}
