package io.schedlint.model.result;

import java.util.Locale;

public enum Severity {
    /** Causes a {@code never}. */
    ERROR,
    /** Causes a {@code waits} or an {@code unknown}, or is the next problem that the pods would hit. */
    WARNING,
    /** A remark about a workload that can run. */
    NOTE;

    public String title() {
        return name().toLowerCase(Locale.ROOT);
    }
}
