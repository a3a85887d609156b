package io.schedlint.benchmark;

import io.schedlint.model.result.Verdict;
import io.schedlint.model.settings.Settings;
import io.schedlint.testing.Crowd;
import io.schedlint.testing.Io;
import io.schedlint.testing.Pki;
import io.schedlint.testing.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntFunction;
import javax.net.ssl.SSLContext;

/** Whole reviews over HTTPS, of {@code serve} as the launcher starts it. A wrong verdict ends the run. */
final class ServerBenchmark {
    private static final int CHANGES_A_SECOND = 500;

    private final BenchmarkTable table;
    private final Path folder;
    private final Duration length;
    private final int warmUp;
    private final AtomicInteger numbers = new AtomicInteger();

    private SyntheticCluster cluster;
    private Server server;
    private SSLContext tls;

    private record Size(double syncSeconds, Map<BenchmarkScenario, Timings> reviews, double peakMebibytes) {}

    ServerBenchmark(BenchmarkTable table, Path folder, Duration length, int warmUp) {
        this.warmUp = warmUp;
        this.table = table;
        this.folder = folder;
        this.length = length;
    }

    void run(int nodes) throws Exception {
        Size large = measure(nodes, true);
        Size small = measure(SyntheticCluster.fewer(nodes), false);
        String growth = SyntheticCluster.fewer(nodes) + " to " + nodes + " nodes: ";
        table.atMost(
                growth + "first sync",
                large.syncSeconds / small.syncSeconds,
                10,
                "%.1f s to %.1f s",
                small.syncSeconds,
                large.syncSeconds);
        table.atMost(
                growth + "peak memory",
                large.peakMebibytes / small.peakMebibytes,
                10,
                "%.0f MiB to %.0f MiB",
                small.peakMebibytes,
                large.peakMebibytes);
        for (BenchmarkScenario scenario : BenchmarkScenario.values()) {
            double before = small.reviews.get(scenario).median();
            double after = large.reviews.get(scenario).median();
            table.atMost(growth + scenario.title(), after / before, 10, "%.3f ms to %.3f ms", before, after);
        }
    }

    private Size measure(int nodes, boolean inFull) throws Exception {
        cluster = new SyntheticCluster(nodes, true);
        long start = System.nanoTime();
        try (StandInApi api = new StandInApi(cluster);
                Server started = Server.atFullSpeed(folder, api.writeKubeconfig(folder.resolve("kubeconfig")))) {
            double syncSeconds = (System.nanoTime() - start) / 1e9;
            server = started;
            tls = Pki.trusting(Io.read(server.pki().authority()));
            // Its memory counts, but on few cores its CPU time would land on whichever scenario came first.
            Io.await("the first audit").until(() -> server.metric("schedlint_audit_last_run_timestamp_seconds") > 0);
            for (int warm = numbers.get() + warmUp; numbers.get() < warm; ) {
                reviews(Duration.ofSeconds(1));
            }
            Map<BenchmarkScenario, Timings> reviews = reviews(length);
            double peak = CommandBenchmark.peakMebibytes(server.process());
            if (inFull) {
                reviews.forEach(this::print);
                churn(api);
                localVolumes();
                try (Caller caller = new Caller(tls, server.port())) {
                    QueueBenchmark.run(table, caller, length);
                }
                crowds();
                table.atMost(
                        "peak memory in MiB, after all of that",
                        CommandBenchmark.peakMebibytes(server.process()),
                        512,
                        "pods of %d bytes",
                        cluster.pod(0, 0).length());
            }
            return new Size(syncSeconds, reviews, peak);
        }
    }

    private void print(BenchmarkScenario scenario, Timings timings) {
        table.atMost(
                scenario.title() + ": p99 / median",
                timings.percentile(99) / timings.median(),
                10,
                "%.3f ms / %.3f ms",
                timings.percentile(99),
                timings.median());
    }

    /** Scenarios take turns, so that a slow moment of the machine falls on all alike. */
    private Map<BenchmarkScenario, Timings> reviews(Duration duration) throws IOException {
        Map<BenchmarkScenario, Timings> timings = new EnumMap<>(BenchmarkScenario.class);
        try (Caller caller = new Caller(tls, server.port())) {
            for (long end = System.nanoTime() + duration.toNanos(); System.nanoTime() < end; ) {
                for (BenchmarkScenario scenario : BenchmarkScenario.values()) {
                    byte[] request = Caller.request(scenario.manifest(numbers.incrementAndGet(), 1, cluster.nodes()));
                    String reply = timings.computeIfAbsent(scenario, first -> new Timings())
                            .time(() -> caller.send(request));
                    if (!has(reply, scenario.verdict)) {
                        throw new IllegalStateException("wrong answer for " + scenario + ": " + reply);
                    }
                }
            }
        }
        return timings;
    }

    static boolean has(String reply, Verdict verdict) {
        return reply.contains("\"verdict\":\"" + verdict.title() + "\"");
    }

    private void churn(StandInApi api) throws IOException {
        Map<BenchmarkScenario, Timings> quiet = reviews(length.dividedBy(2));
        AtomicInteger replaced = new AtomicInteger();
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        try {
            Runnable replaceOnePod = () -> {
                int count = replaced.getAndIncrement();
                // A stride that is prime spreads the changes over all workloads.
                int number = (int) (count * 7919L % cluster.pods());
                api.podChanged("DELETED", cluster.pod(number, count / cluster.pods()));
                api.podChanged("ADDED", cluster.pod(number, count / cluster.pods() + 1));
            };
            long start = System.nanoTime();
            var unused =
                    timer.scheduleAtFixedRate(replaceOnePod, 0, 2_000_000 / CHANGES_A_SECOND, TimeUnit.MICROSECONDS);
            reviews(length.dividedBy(2));
            Map<BenchmarkScenario, Timings> busy = reviews(length);
            for (BenchmarkScenario scenario : BenchmarkScenario.values()) {
                double before = quiet.get(scenario).median();
                double during = busy.get(scenario).median();
                table.below(
                        scenario.title() + ": with pod changes / without",
                        during / before,
                        1.5,
                        "%.3f ms / %.3f ms",
                        during,
                        before);
            }
            double lag = lag(api);
            table.below(
                    "seconds until a change shows, worst of 20",
                    lag,
                    1,
                    "at %.0f changes a second",
                    2e9 * replaced.get() / (System.nanoTime() - start));
        } finally {
            timer.shutdownNow();
        }
    }

    /** Puts a pod into the stream of changes, and asks about a pod that needs it until that one is schedulable. */
    private double lag(StandInApi api) throws IOException {
        Timings lags = new Timings();
        try (Caller caller = new Caller(tls, server.port())) {
            for (int i = 0; i < 20; i++) {
                String name = "partner-" + i;
                String container = BenchmarkScenario.container(1, "");
                byte[] request = Caller.request(BenchmarkScenario.pod(
                        "follower",
                        "team-0",
                        "\"labels\":{}",
                        BenchmarkScenario.affinity("podAffinity", name) + "," + container));
                if (has(caller.send(request), Verdict.SCHEDULABLE)) {
                    throw new IllegalStateException("schedulable before its partner exists");
                }
                api.podChanged(
                        "ADDED",
                        BenchmarkScenario.pod(
                                name,
                                "team-0",
                                "\"labels\":{\"app\":\"" + name + "\"}",
                                "\"nodeName\":\"node-" + (4 + i % 16) + "\"," + container));
                lags.time(() -> Io.await(name)
                        .pollInterval(Duration.ofMillis(5))
                        .until(() -> caller.send(request), reply -> has(reply, Verdict.SCHEDULABLE)));
            }
        }
        return lags.percentile(100) / 1000;
    }

    private void localVolumes() throws IOException {
        Timings timings = new Timings();
        try (Caller caller = new Caller(tls, server.port())) {
            for (int i = 0; i < 20; i++) {
                byte[] request = Caller.request(
                        Crowd.statefulSet("db-" + i, 3, SyntheticCluster.LOCAL_CLASSES.toArray(String[]::new)));
                String reply = timings.time(() -> caller.send(request));
                if (!has(reply, Verdict.SCHEDULABLE)) {
                    throw new IllegalStateException("wrong answer for local volumes: " + reply);
                }
            }
        }
        table.below(
                "two claims on local volumes / the budget",
                timings.median() / Settings.DEFAULTS.reviewBudgetMillis(),
                1,
                "%.1f ms",
                timings.median());
    }

    /** More replicas than the cluster has room for, so every node is filled and the shortfall explained. */
    private String costly(int number) {
        return BenchmarkScenario.SPREAD.manifest(number, 100 * cluster.nodes(), cluster.nodes());
    }

    /** One client's typos, while others send costly reviews. Each must still get its verdict. */
    private void cheapBesideCostly(int clients) throws Exception {
        double alone = reviews(length.dividedBy(4))
                .get(BenchmarkScenario.SELECTOR_TYPO)
                .median();
        Timings beside = new Timings();
        crowd(clients + " costly clients", clients, this::costly, () -> {
            try (Caller caller = new Caller(tls, server.port())) {
                for (long end = System.nanoTime() + length.toNanos(); System.nanoTime() < end; Thread.sleep(10)) {
                    byte[] request = Caller.request(
                            BenchmarkScenario.SELECTOR_TYPO.manifest(numbers.incrementAndGet(), 1, cluster.nodes()));
                    String reply = beside.time(() -> caller.send(request));
                    if (!has(reply, Verdict.NEVER)) {
                        throw new IllegalStateException("wrong answer beside costly reviews: " + reply);
                    }
                }
            }
            return null;
        });
        table.atMost(
                "a typo beside " + clients + " costly clients / alone",
                beside.median() / alone,
                10,
                "%.3f ms / %.3f ms, p99 %.1f ms",
                beside.median(),
                alone,
                beside.percentile(99));
    }

    private void crowds() throws Exception {
        cheapBesideCostly(8);
        cheapBesideCostly(200);
        BenchmarkScenario[] scenarios = BenchmarkScenario.values();
        crowd(
                "200 clients",
                200,
                number -> scenarios[number % scenarios.length].manifest(number, 1, cluster.nodes()),
                () -> null);
        crowd("overload by 600 clients", 600, this::costly, () -> null);
    }

    private void crowd(String name, int clients, IntFunction<String> manifest, Callable<Void> meanwhile)
            throws Exception {
        LongAdder answered = new LongAdder();
        LongAdder shed = new LongAdder();
        LongAdder failed = new LongAdder();
        Queue<Caller> connected = new ConcurrentLinkedQueue<>();
        for (int i = 0; i < clients; i++) {
            connected.add(new Caller(tls, server.port()));
        }
        long end = System.nanoTime() + length.toNanos();
        Callable<Void> client = () -> {
            try (Caller caller = connected.remove()) {
                while (System.nanoTime() < end) {
                    String reply = caller.send(Caller.request(manifest.apply(numbers.incrementAndGet())));
                    boolean sound = reply.contains("\"allowed\":true") && !reply.contains("\"error\":\"internal\"");
                    (sound ? answered : failed).increment();
                    shed.add(has(reply, Verdict.UNKNOWN) ? 1 : 0);
                }
            } catch (IOException | UncheckedIOException e) {
                failed.increment();
            }
            return null;
        };
        List<Callable<Void>> all = new ArrayList<>(Collections.nCopies(clients, client));
        all.add(meanwhile);
        ExecutorService threads = Executors.newFixedThreadPool(all.size());
        try {
            for (Future<Void> each : threads.invokeAll(all)) {
                each.get();
            }
        } finally {
            threads.shutdownNow();
        }
        table.atMost(
                name + ": errors and timeouts",
                failed.doubleValue(),
                0,
                "%d answers, %d of them admitted unjudged",
                answered.sum(),
                shed.sum());
    }
}
