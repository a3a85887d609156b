package io.schedlint.cluster;

import io.schedlint.model.Lazy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/** Lists of values by scope (mostly a namespace) and key. An edit copies only the lists that it touches. */
final class Grouping<K, V> {
    /** @param flat the same lists in a map that is several times faster to iterate, built on first use */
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

    /** One list while it is edited. Removals are gathered, so that many of them take one pass over it. */
    private static final class Edited<V> {
        private final List<V> values;
        private @Nullable Set<V> removed;

        Edited(List<V> before) {
            values = new ArrayList<>(before);
        }

        void add(V value) {
            (removed != null && removed.contains(value) ? values() : values).add(value);
        }

        void remove(V value) {
            if (removed == null) {
                removed = Collections.newSetFromMap(new IdentityHashMap<>(4));
            }
            removed.add(value);
        }

        List<V> values() {
            if (removed != null) {
                values.removeAll(removed);
                removed = null;
            }
            return values;
        }
    }

    final class Draft {
        private final Map<String, Map<K, Edited<V>>> touched = new HashMap<>();

        /** Removal is by identity, so pass the same instance that was added. */
        void change(String scope, K key, V value, boolean add) {
            Edited<V> list = touched.computeIfAbsent(scope, unused -> new HashMap<>())
                    .computeIfAbsent(key, unused -> new Edited<>(get(scope, key)));
            if (add) {
                list.add(value);
            } else {
                list.remove(value);
            }
        }

        boolean isTouched() {
            return !touched.isEmpty();
        }

        /** The list with the changes so far applied. */
        List<V> current(String scope, K key) {
            Edited<V> list = touched.getOrDefault(scope, Map.of()).get(key);
            return list == null ? get(scope, key) : list.values();
        }

        /** The keys that get their first value, or lose their last. */
        List<Turnover<K>> turnover() {
            List<Turnover<K>> found = new ArrayList<>();
            touched.forEach((scope, lists) -> lists.forEach((key, list) -> {
                if (list.values().isEmpty() != get(scope, key).isEmpty()) {
                    found.add(new Turnover<>(scope, key, !list.values().isEmpty()));
                }
            }));
            return found;
        }

        void forEachTouched(BiConsumer<String, K> action) {
            touched.forEach((scope, lists) -> lists.keySet().forEach(key -> action.accept(scope, key)));
        }

        Grouping<K, V> build() {
            PMap<String, Scope<K, V>> result = scopes;
            for (Map.Entry<String, Map<K, Edited<V>>> scope : touched.entrySet()) {
                PMap<K, List<V>> lists = lists(scope.getKey());
                for (Map.Entry<K, Edited<V>> list : scope.getValue().entrySet()) {
                    List<V> values = list.getValue().values();
                    lists = values.isEmpty()
                            ? lists.minus(list.getKey())
                            : lists.plus(list.getKey(), List.copyOf(values));
                }
                result = lists.isEmpty()
                        ? result.minus(scope.getKey())
                        : result.plus(scope.getKey(), new Scope<>(lists));
            }
            return new Grouping<>(result);
        }
    }
}
