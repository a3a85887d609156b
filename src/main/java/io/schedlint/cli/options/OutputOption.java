package io.schedlint.cli.options;

import picocli.CommandLine.Option;

/** {@code -o}, for a command that writes text or JSON. */
public final class OutputOption {
    /** Spelled as on the command line, for the help and for completion. */
    public enum Format {
        text,
        json
    }

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "text (the default) or json.")
    public Format format = Format.text;
}
