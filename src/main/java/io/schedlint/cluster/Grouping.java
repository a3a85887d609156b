package io.schedlint.cluster;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/** Lists of values by scope (mostly a namespace) and key. An edit copies only the lists that it touches. */
final class Grouping<K, V> {
    /** @param flat the same lists in a map that is several times quicker to walk, made when someone first does */
    private record Scope<K, V>(PMap<K, List<V>> lists, Lazy<Map<K, List<V>>> flat) {
        Scope(PMap<K, List<V>> lists) {
            this(lists, new Lazy<>(() -> Collections.unmodifiableMap(new LinkedHashMap<>(lists))));
        }
    }

    record Turnover<K>(String scope, K key, boolean isNew) {}

    private final PMap<String, Scope<K, V>> scopes;

    Grouping() {
        this(HashTreePMap.empty());
    }

    private Grouping(PMap<String, Scope<K, V>> scopes) {
        this.scopes = scopes;
    }

    Set<String> scopes() {
        return scopes.keySet();
    }

    Map<K, List<V>> in(String scope) {
        Scope<K, V> found = scopes.get(scope);
        return found == null ? Map.of() : found.flat().get();
    }

    List<V> get(String scope, K key) {
        return Objects.requireNonNullElse(lists(scope).get(key), List.of());
    }

    int size(String scope) {
        return lists(scope).size();
    }

    private PMap<K, List<V>> lists(String scope) {
        Scope<K, V> found = scopes.get(scope);
        return found == null ? HashTreePMap.empty() : found.lists();
    }

    Draft edit() {
        return new Draft();
    }

    final class Draft {
        private final Map<String, Map<K, List<V>>> touched = new HashMap<>();

        /** Removal is by identity: it is given the very value that was added. */
        void change(String scope, K key, V value, boolean add) {
            List<V> values = touched.computeIfAbsent(scope, unused -> new HashMap<>())
                    .computeIfAbsent(key, unused -> new ArrayList<>(get(scope, key)));
            if (add) {
                values.add(value);
            } else {
                values.removeIf(candidate -> candidate == value);
            }
        }

        boolean isTouched() {
            return !touched.isEmpty();
        }

        /** As it is with the changes so far. */
        List<V> current(String scope, K key) {
            return Objects.requireNonNullElseGet(
                    touched.getOrDefault(scope, Map.of()).get(key), () -> get(scope, key));
        }

        /** The keys that get their first value, or lose their last. */
        List<Turnover<K>> turnover() {
            List<Turnover<K>> found = new ArrayList<>();
            touched.forEach((scope, lists) -> lists.forEach((key, values) -> {
                if (values.isEmpty() != get(scope, key).isEmpty()) {
                    found.add(new Turnover<>(scope, key, !values.isEmpty()));
                }
            }));
            return found;
        }

        void forEachTouched(BiConsumer<String, K> action) {
            touched.forEach((scope, lists) -> lists.keySet().forEach(key -> action.accept(scope, key)));
        }

        Grouping<K, V> build() {
            PMap<String, Scope<K, V>> result = scopes;
            for (Map.Entry<String, Map<K, List<V>>> scope : touched.entrySet()) {
                PMap<K, List<V>> lists = lists(scope.getKey());
                for (Map.Entry<K, List<V>> list : scope.getValue().entrySet()) {
                    lists = list.getValue().isEmpty()
                            ? lists.minus(list.getKey())
                            : lists.plus(list.getKey(), List.copyOf(list.getValue()));
                }
                result = lists.isEmpty()
                        ? result.minus(scope.getKey())
                        : result.plus(scope.getKey(), new Scope<>(lists));
            }
            return new Grouping<>(result);
        }
    }
}
