package io.schedlint.model.result;

import java.util.Locale;

public enum Severity {
    /** Causes a {@code never}. */
    ERROR,
    /** Causes a {@code waits} or an {@code unknown}, or would be met next. */
    WARNING,
    /** About a workload that runs. */
    NOTE;

    public String title() {
        return name().toLowerCase(Locale.ROOT);
    }
}
