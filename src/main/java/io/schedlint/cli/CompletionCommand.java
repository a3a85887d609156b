package io.schedlint.cli;

import io.schedlint.cli.options.ExitStatus;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "completion",
        description = "Prints the completion script for bash and zsh.",
        footer = {"", "Example, for ~/.bashrc or ~/.zshrc:", "  source <(schedlint completion)"})
final class CompletionCommand implements Callable<Integer> {
    /** Accepted because kubectl and helm take it. One script serves both. */
    enum Shell {
        bash,
        zsh
    }

    @CommandLine.Parameters(
            arity = "0..1",
            paramLabel = "SHELL",
            description = "bash or zsh; both get the same script.")
    @Nullable
    Shell shell;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() {
        spec.commandLine()
                .getOut()
                .print(AutoComplete.bash("schedlint", spec.root().commandLine()));
        return ExitStatus.FINE;
    }
}
