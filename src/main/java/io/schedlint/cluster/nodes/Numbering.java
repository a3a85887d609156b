package io.schedlint.cluster.nodes;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** Consecutive numbers for names. A copy usually adds a few names to thousands, so it shares the original's map. */
final class Numbering {
    static final Numbering EMPTY = new Numbering(Map.of(), Map.of());

    private final Map<String, Integer> first;
    private final Map<String, Integer> later;

    private Numbering(Map<String, Integer> first, Map<String, Integer> later) {
        this.first = first;
        this.later = later;
    }

    /** Names that have a number keep it, and the others follow in their order. */
    Numbering plus(Collection<String> names) {
        Map<String, Integer> more = new HashMap<>(later);
        for (String name : names) {
            if (!first.containsKey(name)) {
                more.putIfAbsent(name, first.size() + more.size());
            }
        }
        return first.isEmpty() ? new Numbering(more, Map.of()) : new Numbering(first, more);
    }

    int size() {
        return first.size() + later.size();
    }

    /** -1 for a name that has none. */
    int of(String name) {
        Integer number = first.get(name);
        return number != null ? number : later.getOrDefault(name, -1);
    }
}
