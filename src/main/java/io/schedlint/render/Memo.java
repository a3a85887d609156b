package io.schedlint.render;

import io.schedlint.document.InputException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Does each piece of work once, also when several threads ask for it. Input that was refused is refused again. */
public final class Memo<K, V> {
    private final Map<K, Result<V>> results = new ConcurrentHashMap<>();

    public V get(K key, Supplier<V> work) {
        return results.computeIfAbsent(key, unused -> new Result<>()).get(work);
    }

    private static final class Result<V> {
        private @Nullable V value;
        private @Nullable InputException refusal;

        synchronized V get(Supplier<V> work) {
            if (refusal != null) {
                throw refusal;
            }
            try {
                value = value == null ? work.get() : value;
                return value;
            } catch (InputException e) {
                refusal = e;
                throw e;
            }
        }
    }
}
