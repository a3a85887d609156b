package io.schedlint.cli.options;

import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.Kind;
import java.io.PrintWriter;
import java.util.Locale;

/** Shows a count of loaded objects on the terminal's last line, once loading has taken more than a moment. */
final class LoadCounter implements AutoCloseable {
    private static final String ERASE_LINE = "\r\033[K";
    private static final long FIRST_NANOS = 1_500_000_000;
    private static final long NEXT_NANOS = 200_000_000;

    private final PrintWriter err;
    private final boolean watched = Terminal.shows(Terminal.ERROR);
    private long due = System.nanoTime() + FIRST_NANOS;
    private int objects;
    private boolean shown;

    LoadCounter(PrintWriter err) {
        this.err = err;
    }

    void saw(Kind kind) {
        objects++;
        if (watched && System.nanoTime() - due > 0) {
            due = System.nanoTime() + NEXT_NANOS;
            shown = true;
            err.printf(
                    Locale.ROOT,
                    "%sReading the cluster: %,d objects, now %s",
                    ERASE_LINE,
                    objects,
                    WatchedKinds.of(kind).plural());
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
