package io.schedlint.model.workload;

import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A template's digest, computed on first use. Only an update or an adoption needs it. */
public final class Fingerprint {
    public static final Fingerprint NONE = of("");

    private final @Nullable Supplier<String> source;
    /** Two threads may both compute it, and either result is fine. */
    private @Nullable String text;

    private Fingerprint(@Nullable Supplier<String> source, @Nullable String text) {
        this.source = source;
        this.text = text;
    }

    public static Fingerprint of(String text) {
        return new Fingerprint(null, text);
    }

    /** The result keeps a reference to the source, so do not use it for long-lived objects. */
    public static Fingerprint later(Supplier<String> source) {
        return new Fingerprint(source, null);
    }

    public String text() {
        String known = text;
        if (known == null) {
            known = Objects.requireNonNull(source).get();
            text = known;
        }
        return known;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Fingerprint print && text().equals(print.text());
    }

    @Override
    public int hashCode() {
        return text().hashCode();
    }

    @Override
    public String toString() {
        return text();
    }
}
