package io.schedlint.model.workload;

import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A template's digest, worked out when it is first asked for. Only an update or an adoption asks. */
public final class Fingerprint {
    public static final Fingerprint NONE = of("");

    private final @Nullable Supplier<String> source;
    /** Two threads may both work it out, and either result serves. */
    private @Nullable String text;

    private Fingerprint(@Nullable Supplier<String> source, @Nullable String text) {
        this.source = source;
        this.text = text;
    }

    public static Fingerprint of(String text) {
        return new Fingerprint(null, text);
    }

    /** It holds on to the source, so it is not for what is kept for long. */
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
