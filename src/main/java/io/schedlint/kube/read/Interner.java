package io.schedlint.kube.read;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;

/** Keeps one copy of equal immutable values, for as long as something else holds it. */
public final class Interner {
    /** Shares nothing. Submitted objects are short-lived, and an admission review should not take a lock. */
    public static final Interner NONE = new Interner();

    static final Interner SHARED = new Interner();

    private final Map<Object, WeakReference<Object>> copies = new WeakHashMap<>();

    private Interner() {}

    @SuppressWarnings("unchecked") // Equal values have one type, or are lists or maps of one type.
    public <T> T share(T value) {
        if (this == NONE) {
            return value;
        }
        synchronized (copies) {
            WeakReference<Object> known = copies.get(value);
            Object copy = known == null ? null : known.get();
            if (copy != null) {
                return (T) copy;
            }
            copies.put(value, new WeakReference<>(value));
            return value;
        }
    }
}
