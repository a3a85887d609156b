package io.schedlint.cli;

import io.quarkus.runtime.annotations.QuarkusMain;
import io.schedlint.cli.options.ExitStatus;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Runs a command. Only {@code serve} and {@code demo} start Quarkus. */
@QuarkusMain
@Command(
        name = "schedlint",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        usageHelpWidth = 100,
        sortOptions = false,
        abbreviateSynopsis = true,
        subcommands = {
            CheckCommand.class,
            SnapshotCommand.class,
            AuditCommand.class,
            ExplainCommand.class,
            WhatIfCommand.class,
            RightsizeCommand.class,
            ServeCommand.class,
            DemoCommand.class,
            CompletionCommand.class
        },
        description = "Says when a Kubernetes workload's pods will not run, why, and what to change.")
public final class Main {

    private static final String[] FOOTER = {
        "",
        "Examples:",
        "  schedlint demo",
        "  schedlint check -f app.yaml",
        "  schedlint check --chart ./chart -n shop --values prod.yaml",
        "",
        "Exit status: 0 passed, 1 a verdict is as bad as --fail-on or worse, 2 the command could not run.",
        "See also: schedlint COMMAND --help"
    };

    private Main() {}

    public static void main(String[] args) {
        // Libraries log through java.util.logging, and the logger in the jar complains unless it is the manager.
        System.setProperty("java.util.logging.manager", "org.jboss.logmanager.LogManager");
        System.exit(run(writer(FileDescriptor.out, false), writer(FileDescriptor.err, true), args));
    }

    /** @return the exit status */
    public static int run(PrintWriter out, PrintWriter err, String... args) {
        int status;
        try {
            status = execute(commandLine().setOut(out).setErr(err), args);
        } catch (OutOfMemoryError e) {
            status = ErrorMessages.complain(
                    err, "out of memory: raise the heap limit, for example with SCHEDLINT_JAVA_OPTS=-Xmx4g");
        } catch (StackOverflowError e) {
            status = ErrorMessages.fail(e, err);
        }
        if (out.checkError()) {
            status = ErrorMessages.complain(err, "cannot write to standard output");
        }
        err.flush();
        return status;
    }

    static CommandLine commandLine() {
        CommandLine line = new CommandLine(new Main());
        line.getCommandSpec().usageMessage().footer(FOOTER);
        return line.setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                // Repeating a value does no harm, and RepeatedOptions refuses the rest.
                .setOverwrittenOptionsAllowed(true)
                .setExecutionStrategy(parsed -> {
                    RepeatedOptions.refuse(parsed);
                    return new CommandLine.RunLast().execute(parsed);
                })
                .setParameterExceptionHandler(new ErrorMessages())
                .setExecutionExceptionHandler(new ErrorMessages());
    }

    private static int execute(CommandLine line, String[] args) {
        if (args.length == 0) {
            line.usage(line.getErr());
            return ExitStatus.COULD_NOT_JUDGE;
        }
        return line.execute(args);
    }

    private static PrintWriter writer(FileDescriptor stream, boolean flushLines) {
        return new PrintWriter(
                new BufferedWriter(
                        new OutputStreamWriter(new FileOutputStream(stream), StandardCharsets.UTF_8), 1 << 16),
                flushLines);
    }

    /** The version in the jar's manifest. */
    public static final class Version implements CommandLine.IVersionProvider {
        public static String number() {
            return Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "unreleased");
        }

        @Override
        public String[] getVersion() {
            return new String[] {"schedlint " + number()};
        }
    }
}
