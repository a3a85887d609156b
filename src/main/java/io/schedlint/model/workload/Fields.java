package io.schedlint.model.workload;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the fields of a workload's document by JSON Pointer. An absent field reads as empty. */
public interface Fields {
    boolean has(String pointer);

    boolean flag(String pointer);

    String text(String pointer);

    /** Returns the first choice if the field is absent. */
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
