package io.schedlint.kube.read;

import io.schedlint.document.json.Field;
import io.schedlint.model.Kind;
import io.schedlint.model.Lazy;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * A built-in kind's entry in operator-fields.yaml.
 *
 * @param podLabels the labels that the operator always sets; {@code {name}} stands for the resource's name
 * @param otherPodLabels the labels that it sets to values that are not known in advance
 */
record OperatorFields(KnownFields resource, Map<String, String> podLabels, KeyPatterns otherPodLabels) {
    /** Whoever declares a kind vouches for all of its fields. */
    static final OperatorFields OF_DECLARED_KIND = new OperatorFields(KnownFields.ANY, Map.of(), KeyPatterns.NONE);

    /** Keyed by the name of the kind. It is read on first use, since most clusters have none of these kinds. */
    private static final Lazy<Map<String, OperatorFields>> BUILT_IN = new Lazy<>(OperatorFields::readAll);

    static OperatorFields of(Kind builtIn) {
        return Objects.requireNonNull(BUILT_IN.get().get(builtIn.title()));
    }

    private static Map<String, OperatorFields> readAll() {
        Field kinds = KindEntries.resource("operator-fields.yaml");
        return kinds.keys().stream()
                .collect(Collectors.toUnmodifiableMap(title -> title, title -> read(kinds.get(title))));
    }

    private static OperatorFields read(Field entry) {
        entry.allowOnly("resource podLabels otherPodLabels");
        return new OperatorFields(
                KnownFields.read(entry.get("resource").required()),
                entry.get("podLabels").textMap(),
                KeyPatterns.of(entry.get("otherPodLabels").text()));
    }
}
