package io.schedlint.cli;

import io.schedlint.cli.options.ExitStatus;
import io.schedlint.cli.options.MissingKindException;
import io.schedlint.cli.options.StandardError;
import io.schedlint.document.InputException;
import java.io.PrintWriter;
import picocli.CommandLine;

/** Says in one line why a command could not judge. */
final class ErrorMessages implements CommandLine.IParameterExceptionHandler, CommandLine.IExecutionExceptionHandler {
    @Override
    public int handleParseException(CommandLine.ParameterException fault, String[] args) {
        PrintWriter err = fault.getCommandLine().getErr();
        complain(
                err,
                String.valueOf(fault.getMessage())
                        .replaceFirst("^Unmatched arguments? (at|from) index \\d+", "Unknown command or argument"));
        CommandLine.UnmatchedArgumentException.printSuggestions(fault, err);
        err.println("See: " + fault.getCommandLine().getCommandSpec().qualifiedName() + " --help");
        return ExitStatus.COULD_NOT_JUDGE;
    }

    @Override
    public int handleExecutionException(Exception fault, CommandLine failed, CommandLine.ParseResult parsed) {
        return fail(fault, failed.getErr());
    }

    static int fail(Throwable fault, PrintWriter err) {
        if (fault instanceof MissingKindException missing) {
            StandardError.print(err, String.valueOf(missing.getMessage()));
            missing.details().forEach(line -> StandardError.print(err, line));
            return ExitStatus.COULD_NOT_JUDGE;
        }
        if (fault instanceof InputException) {
            return complain(err, String.valueOf(fault.getMessage()));
        }
        if (fault.getCause() instanceof OutOfMemoryError memory) {
            throw memory;
        }
        if (System.getenv("SCHEDLINT_DEBUG") != null) {
            fault.printStackTrace(err);
        }
        return complain(err, "internal error: " + fault + " (set SCHEDLINT_DEBUG=1 to see the stack trace)");
    }

    static int complain(PrintWriter err, String message) {
        StandardError.print(err, message);
        return ExitStatus.COULD_NOT_JUDGE;
    }
}
