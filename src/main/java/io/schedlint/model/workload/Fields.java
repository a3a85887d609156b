package io.schedlint.model.workload;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A workload's document by JSON Pointer, as its kind reads it. An absent field reads as empty. */
public interface Fields {
    boolean has(String pointer);

    boolean flag(String pointer);

    String text(String pointer);

    /** The first choice where it is absent. */
    String oneOf(String pointer, String... choices);

    @Nullable
    Integer count(String pointer);

    default int count(String pointer, int fallback) {
        return Objects.requireNonNullElse(count(pointer), fallback);
    }

    IntOrPercent intOrPercent(String pointer, IntOrPercent fallback);

    /** Whether the status condition of that type is true. */
    boolean holds(String condition);
}
