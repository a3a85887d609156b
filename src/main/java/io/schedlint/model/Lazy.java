package io.schedlint.model;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value computed on first use. It takes no lock: two threads may both compute it, and either result is fine. */
public final class Lazy<T> implements Supplier<T> {
    private final Supplier<T> supplier;
    private volatile @Nullable T value;

    public Lazy(Supplier<T> supplier) {
        this.supplier = supplier;
    }

    @Override
    public T get() {
        T known = value;
        if (known == null) {
            known = supplier.get();
            value = known;
        }
        return known;
    }
}
