package io.schedlint.kube.read;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A set of keys, written with spaces between them. A star at the end of one stands for any text. */
record KeyPatterns(Set<String> names, List<String> prefixes) {
    static final KeyPatterns NONE = of("");

    static KeyPatterns of(String text) {
        List<String> words = words(text);
        return new KeyPatterns(
                words.stream().filter(word -> !word.endsWith("*")).collect(Collectors.toUnmodifiableSet()),
                words.stream()
                        .filter(word -> word.endsWith("*"))
                        .map(word -> word.substring(0, word.length() - 1))
                        .toList());
    }

    static List<String> words(String text) {
        return text.isBlank() ? List.of() : List.of(text.strip().split("\\s+"));
    }

    boolean matches(String key) {
        return names.contains(key) || prefixes.stream().anyMatch(key::startsWith);
    }
}
