package io.schedlint.model;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A lock-free cache that is emptied whenever its values exceed a total size. */
public final class BoundedCache<K, V> {
    private final Map<K, V> values = new ConcurrentHashMap<>();
    private final AtomicLong bytes = new AtomicLong();
    private final long mostBytes;

    public BoundedCache(long mostBytes) {
        this.mostBytes = mostBytes;
    }

    public @Nullable V get(K key) {
        return values.get(key);
    }

    /** @param size about how many bytes the key and the value keep alive */
    public void put(K key, V value, long size) {
        values.put(key, value);
        grow(size);
    }

    /** Records that a cached value has grown by this many bytes. */
    public void grow(long size) {
        if (bytes.addAndGet(size) > mostBytes) {
            bytes.set(0);
            values.clear();
        }
    }
}
