package io.schedlint.cli.options;

import java.io.PrintWriter;
import io.schedlint.report.SafeText;
/** Prints the messages that are not part of a command's result. */
public final class StandardError {
    private StandardError() {}

    public static void print(PrintWriter err, String message) {
        err.println("schedlint: " + SafeText.line(message));
    }
}
