package io.schedlint.benchmark;

import io.schedlint.audit.Audit;
import io.schedlint.cluster.ClusterView;
import io.schedlint.kube.snapshot.SnapshotReader;
import io.schedlint.model.Labels;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.model.settings.Settings;
import io.schedlint.testing.Command;
import io.schedlint.testing.Io;
import io.schedlint.testing.Schedlint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The commands that run and end. */
final class CommandBenchmark {
    private CommandBenchmark() {}

    static void large(BenchmarkTable table, Path folder, int nodes) throws Exception {
        Path snapshot = new SyntheticCluster(nodes, true).writeSnapshot(folder.resolve("large.json"));
        Path manifest = Io.write(folder.resolve("pod.json"), BenchmarkScenario.PLAIN.manifest(1, 1, nodes));
        table.atMost(
                "check: peak memory in MiB",
                peakOf(folder, "check", "--snapshot", snapshot, "-f", manifest),
                512,
                "a snapshot of %d MB",
                Files.size(snapshot) / 1_000_000);
        table.atMost(
                "audit: peak memory in MiB",
                peakOf(folder, "audit", "--snapshot", snapshot),
                512,
                "%d workloads",
                new SyntheticCluster(nodes, true).deployments());

        Timings rolling = new Timings();
        double peak = rolling.time(() -> Io.unchecked(() -> peakOf(
                folder, "what-if", "--roll", Labels.OS + "=linux", "--snapshot", snapshot, "--fail-on", "waits")));
        table.below(
                "what-if --roll of every node: seconds",
                rolling.median() / 1000,
                60,
                "with the load, and the search for the least surge");
        table.atMost("what-if --roll of every node: peak memory in MiB", peak, 512, "%d steps", nodes);
        Timings loading = new Timings();
        Timings auditing = new Timings();
        ClusterView view = loading.time(() -> SnapshotReader.read(snapshot, ClusterSettings.DEFAULTS));
        auditing.time(() -> Audit.of(view, Settings.DEFAULTS, null, Instant.now()));
        table.below(
                "auditing / loading",
                auditing.median() / loading.median(),
                1,
                "%.0f ms / %.0f ms",
                auditing.median(),
                loading.median());
        Files.delete(snapshot);
    }

    private static double peakOf(Path folder, Object... arguments) throws InterruptedException {
        Path log = folder.resolve(arguments[0] + ".log");
        Process process = Schedlint.command(arguments).start(log);
        double peak = 0;
        while (!process.waitFor(10, TimeUnit.MILLISECONDS)) {
            double reading = peakMebibytes(process);
            peak = Double.isNaN(reading) ? peak : reading;
        }
        if (process.exitValue() != 0 || peak == 0) {
            throw new IllegalStateException("cannot measure " + arguments[0] + " (this needs Linux): " + Io.read(log));
        }
        return peak;
    }

    /** The kernel's high-water mark of resident memory; not a number where there is none to read. */
    static double peakMebibytes(Process process) {
        try {
            return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024.0)
                    .findFirst()
                    .orElse(Double.NaN);
        } catch (IOException ended) {
            return Double.NaN;
        }
    }

    /** Compares a release with one workload, so that the start of the JVM does not count. */
    static void release(BenchmarkTable table, Path folder) {
        Path snapshot = new SyntheticCluster(20, false).writeSnapshot(folder.resolve("small.json"));
        Path manifest = Io.write(folder.resolve("app.yaml"), "---\n" + BenchmarkScenario.SPREAD.manifest(1, 3, 20));
        Object[] check = {"check", "--snapshot", snapshot, "-f", manifest};
        Timings one = new Timings();
        Timings whole = new Timings();
        String parts = IntStream.rangeClosed(1, 200)
                .mapToObj(app -> "---\n" + BenchmarkScenario.PLAIN.manifest(app, 1, 20) + "\n")
                .collect(Collectors.joining());
        Command release = Schedlint.command(
                "check", "--snapshot", snapshot, "-f", Io.write(folder.resolve("release.yaml"), parts));
        for (int run = 0; run < 9; run++) {
            one.time(Schedlint.command(check)::run).succeeded();
            whole.time(release::run).succeeded();
        }
        table.atMost(
                "check: seconds for 200 workloads, past the start-up",
                (whole.median() - one.median()) / 1000,
                2,
                "%.1f times one workload",
                whole.median() / one.median());
    }
}
