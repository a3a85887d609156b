package io.schedlint.cli.options;

import io.schedlint.report.Palette;
import java.util.Objects;
import picocli.CommandLine.Option;

/** {@code --color}. */
public final class ColorOption {
    /** Spelled as on the command line, for the help and for completion. */
    enum When {
        auto,
        always,
        never
    }

    @Option(
            names = "--color",
            paramLabel = "WHEN",
            description =
                    "When to color the output: auto (the default), always or never. auto colors on a terminal, unless NO_COLOR is set.")
    public When when = When.auto;

    public Palette palette() {
        boolean colored = switch (when) {
            case always -> true;
            case never -> false;
            case auto -> Objects.toString(System.getenv("NO_COLOR"), "").isEmpty() && Terminal.shows(Terminal.OUTPUT);
        };
        return colored ? Palette.COLOR : Palette.PLAIN;
    }
}
