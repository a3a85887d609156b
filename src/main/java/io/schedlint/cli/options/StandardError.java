package io.schedlint.cli.options;

import io.schedlint.report.SafeText;
import java.io.PrintWriter;

/** Prints the messages that are not part of a command's result. */
public final class StandardError {
    private StandardError() {}

    public static void print(PrintWriter err, String message) {
        err.println("schedlint: " + SafeText.line(message));
    }
}
