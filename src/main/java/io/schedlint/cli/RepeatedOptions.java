package io.schedlint.cli;

import java.util.HashSet;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** Rejects different values for a single-valued option, since all but the last would be silently dropped. */
final class RepeatedOptions {
    private RepeatedOptions() {}

    static void refuse(CommandLine.ParseResult parsed) {
        for (CommandLine.ParseResult command = parsed; command != null; command = command.subcommand()) {
            for (OptionSpec option : command.matchedOptions()) {
                if (!option.isMultiValue() && new HashSet<>(option.typedValues()).size() > 1) {
                    // The values are not quoted, since an address may hold a password.
                    throw new CommandLine.ParameterException(
                            command.commandSpec().commandLine(),
                            String.join(" or ", option.names())
                                    + " was given more than once with different values, but it takes only one;"
                                    + " to use several, run the command once for each");
                }
            }
        }
    }
}
