package io.schedlint.cli.options;

import io.schedlint.report.SafeText;
import java.io.PrintWriter;

/** Shows progress on the terminal's last line, once the work has taken more than a moment. */
public final class ProgressLine implements AutoCloseable {
    private static final String ERASE_LINE = "\r\033[K";
    private static final long FIRST_NANOS = 1_500_000_000;
    private static final long NEXT_NANOS = 200_000_000;

    private final PrintWriter err;
    private final boolean watched = Terminal.shows(Terminal.ERROR);
    private long due = System.nanoTime() + FIRST_NANOS;
    private boolean shown;

    public ProgressLine(PrintWriter err) {
        this.err = err;
    }

    boolean isDue() {
        return watched && System.nanoTime() - due > 0;
    }

    public void show(String text) {
        if (isDue()) {
            due = System.nanoTime() + NEXT_NANOS;
            shown = true;
            err.print(ERASE_LINE + SafeText.line(text));
            err.flush();
        }
    }

    @Override
    public void close() {
        if (shown) {
            err.print(ERASE_LINE);
            err.flush();
        }
    }
}
