package io.schedlint.benchmark;

import io.schedlint.advice.Advisor;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Submission;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.kube.snapshot.SnapshotReader;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.model.workload.Workload;
import io.schedlint.testing.Io;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** From a parsed workload to its verdict, findings and best fix, as the webhook asks for them. */
@State(Scope.Thread)
public class EngineBenchmark {
    public enum Devices {
        NONE,
        UNCLAIMED,
        CLAIMED
    }

    private static final int WORKLOADS = 4096;
    private static final int TURNS = 4;
    private static final Map<String, ClusterView> VIEWS = new HashMap<>();
    private static final Advisor.Options OPTIONS = new Advisor.Options(Duration.ofSeconds(10), false, 1);

    @Param("PLAIN")
    public BenchmarkScenario scenario;

    @Param("1")
    public int replicas;

    @Param("500")
    public int nodes;

    @Param("NONE")
    public Devices devices;

    private ClusterView view;
    private List<Workload> workloads;
    private int next;

    @Setup
    public void prepare() {
        boolean hasDevices = devices != Devices.NONE;
        view = VIEWS.computeIfAbsent(nodes + " " + hasDevices, unused -> load(nodes, hasDevices));
        workloads = IntStream.range(0, WORKLOADS)
                .mapToObj(number -> scenario.manifest(number, replicas, nodes))
                .map(manifest -> (Workload) Bundle.objects(
                                devices == Devices.CLAIMED ? SyntheticDevices.claiming(manifest) : manifest, "default")
                        .get(0))
                .toList();
        if (devices == Devices.CLAIMED) {
            // A selector is compiled and tried on the devices once, at its first use.
            IntStream.range(0, WORKLOADS).forEach(unused -> judge());
        }
    }

    private static ClusterView load(int nodes, boolean hasDevices) {
        Path folder = Io.temporaryFolder();
        try {
            Path file = new SyntheticCluster(nodes, false).writeSnapshot(folder.resolve("cluster.json"));
            return SnapshotReader.read(
                    hasDevices ? Io.write(file, Io.read(file) + SyntheticDevices.objects()) : file,
                    ClusterSettings.DEFAULTS);
        } finally {
            Io.deleteTree(folder);
        }
    }

    @Benchmark
    public Judgement judge() {
        Judgement judgement = Advisor.judge(view, Submission.create(workloads.get(next++ % WORKLOADS)), OPTIONS);
        if (judgement.verdict() != scenario.verdict) {
            throw new IllegalStateException("wrong answer: " + judgement);
        }
        return judgement;
    }

    static void run(BenchmarkTable table, int nodes, Duration length) throws RunnerException {
        int fewer = SyntheticCluster.fewer(nodes);
        Map<BenchmarkScenario, Double> onePod = new HashMap<>();
        for (BenchmarkScenario scenario : BenchmarkScenario.values()) {
            double large = microseconds(scenario, 1, nodes, length);
            double small = microseconds(scenario, 1, fewer, length);
            table.atMost(
                    fewer + " to " + nodes + " nodes: " + scenario.title(),
                    large / small,
                    10,
                    "%.1f us to %.1f us",
                    small,
                    large);
            onePod.put(scenario, large);
        }
        int replicas = nodes / 5;
        for (BenchmarkScenario scenario : List.of(BenchmarkScenario.ANTI_AFFINITY, BenchmarkScenario.SPREAD)) {
            double many = microseconds(scenario, replicas, nodes, length);
            table.atMost(
                    scenario.title() + ": " + replicas + " replicas / one pod",
                    many / onePod.get(scenario),
                    20,
                    "%.1f us / %.1f us",
                    many,
                    onePod.get(scenario));
        }
        ScaleUpBenchmark.run(table, VIEWS.get(nodes + " false"));

        VIEWS.clear();
        // In turns, since the machine's speed changes by more than the target's margin.
        double plain = 0;
        double claiming = 0;
        for (int turn = 0; turn < TURNS; turn++) {
            plain +=
                    microseconds(BenchmarkScenario.PLAIN, 1, SyntheticDevices.NODES, Devices.UNCLAIMED, length) / TURNS;
            claiming +=
                    microseconds(BenchmarkScenario.PLAIN, 1, SyntheticDevices.NODES, Devices.CLAIMED, length) / TURNS;
        }
        table.atMost(
                "%d nodes of %d devices: a claim / plain".formatted(SyntheticDevices.NODES, SyntheticDevices.PER_NODE),
                claiming / plain,
                5,
                "%.1f us / %.1f us",
                claiming,
                plain);
        VIEWS.clear();
    }

    private static double microseconds(BenchmarkScenario scenario, int replicas, int nodes, Duration length)
            throws RunnerException {
        return microseconds(scenario, replicas, nodes, Devices.NONE, length);
    }

    private static double microseconds(
            BenchmarkScenario scenario, int replicas, int nodes, Devices devices, Duration length)
            throws RunnerException {
        TimeValue iteration = TimeValue.milliseconds(length.toMillis() / 8);
        // No fork: each would load the cluster again, and a real server's compiler sees all scenarios too.
        return new Runner(new OptionsBuilder()
                        .include(EngineBenchmark.class.getName())
                        .param("scenario", scenario.name())
                        .param("replicas", "" + replicas)
                        .param("nodes", "" + nodes)
                        .param("devices", devices.name())
                        .forks(0)
                        .mode(Mode.AverageTime)
                        .timeUnit(TimeUnit.MICROSECONDS)
                        .warmupIterations(3)
                        .warmupTime(iteration)
                        .measurementIterations(2)
                        .measurementTime(iteration)
                        .shouldFailOnError(true)
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .runSingle()
                .getPrimaryResult()
                .getScore();
    }
}
