package io.schedlint.benchmark;

import io.schedlint.testing.Io;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "bin/benchmark",
        mixinStandardHelpOptions = true,
        description = "Prints ratios beside their targets, and exits 1 if one is missed.")
public final class Benchmarks implements Callable<Integer> {
    enum Part {
        ENGINE,
        SERVER,
        COMMANDS,
        GITOPS,
        DRYRUN
    }

    @Option(
            names = "--part",
            split = ",",
            description = "Some of: engine, server, commands, gitops, dryrun. Default: all.")
    List<Part> parts = List.of(Part.values());

    @Option(
            names = "--nodes",
            description = "Nodes in the cluster, with 30 pods each; 100 or more. Default: ${DEFAULT-VALUE}.")
    int nodes = 5000;

    @Option(names = "--seconds", description = "The length of each timed load. Default: ${DEFAULT-VALUE}.")
    int seconds = 8;

    @Option(
            names = "--warm-up",
            description = "Reviews that the server gets before any is timed. Default: ${DEFAULT-VALUE}.")
    int warmUp = 40_000;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmarks())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        if (nodes < 100 || seconds < 1) {
            System.err.println("--nodes must be 100 or more, and --seconds 1 or more");
            return 2;
        }
        BenchmarkTable table = new BenchmarkTable();
        Duration length = Duration.ofSeconds(seconds);
        Path folder = Io.temporaryFolder();
        System.out.printf(
                "%d nodes, %d cores, Java %s%n", nodes, Runtime.getRuntime().availableProcessors(), Runtime.version());
        try {
            for (Part part : parts) {
                System.out.printf("%n%s%n", part.name().toLowerCase(Locale.ROOT));
                switch (part) {
                    case ENGINE -> EngineBenchmark.run(table, nodes, length);
                    case SERVER -> new ServerBenchmark(table, folder, length, warmUp).run(nodes);
                    case COMMANDS -> {
                        CommandBenchmark.large(table, folder, nodes);
                        CommandBenchmark.release(table, folder);
                    }
                    case GITOPS -> GitopsBenchmark.run(table, folder);
                    case DRYRUN -> DryRunBenchmark.run(table, length, warmUp);
                }
            }
        } finally {
            Io.deleteTree(folder);
        }
        return table.missedAny() ? 1 : 0;
    }
}
