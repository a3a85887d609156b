package io.schedlint.model.result;

import java.util.Locale;

/** From best to worst: {@code --fail-on X} fails on X and all after it. */
public enum Verdict {
    SCHEDULABLE,
    UNKNOWN,
    WAITS,
    NEVER;

    public String title() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean isAtLeast(Verdict other) {
        return compareTo(other) >= 0;
    }
}
