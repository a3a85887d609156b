package io.schedlint.cli.options;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Detects whether an output stream is a terminal. */
final class Terminal {
    static final int OUTPUT = 1;
    static final int ERROR = 2;

    private Terminal() {}

    /** The JDK's console exists only if standard input is a terminal too, and here that is often a pipe. */
    @SuppressWarnings("SystemConsoleNull")
    static boolean shows(int descriptor) {
        if ("dumb".equals(System.getenv("TERM"))) {
            return false;
        }
        try {
            String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor))
                    .toString();
            return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
        } catch (IOException | UnsupportedOperationException notLinux) {
            // From Java 22, a console may exist without a terminal.
            return Runtime.version().feature() < 22 && System.console() != null;
        }
    }
}
