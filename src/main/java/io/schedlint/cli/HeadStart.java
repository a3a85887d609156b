package io.schedlint.cli;

import io.schedlint.kube.read.KindSet;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine;

/** Loads the built-in kinds on another core while picocli reads the command line, which takes about as long. */
final class HeadStart implements CommandLine.IExecutionStrategy {
    private final CompletableFuture<KindSet> kinds =
            CompletableFuture.supplyAsync(() -> KindSet.BUILT_IN, task -> new Thread(task, "head-start").start());

    /** The command waits for them: two threads that initialise the same classes could deadlock. */
    @Override
    public int execute(CommandLine.ParseResult parsed) {
        kinds.join();
        RepeatedOptions.refuse(parsed);
        return new CommandLine.RunLast().execute(parsed);
    }
}
