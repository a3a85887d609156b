package io.schedlint.model.pod;

import org.jspecify.annotations.Nullable;

/**
 * @param value {@code spec.priority}, which admission fills in
 * @param preemptionPolicy empty until admission fills it in
 */
public record Priority(String className, @Nullable Integer value, String preemptionPolicy) {
    public static final Priority NONE = new Priority("", null, "");

    public int rank() {
        return value == null ? 0 : value;
    }

    public boolean mayPreempt() {
        return !preemptionPolicy.equals("Never");
    }
}
