package io.schedlint.benchmark;

import io.schedlint.model.result.Verdict;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.Pki;
import io.schedlint.testing.Registration;
import io.schedlint.testing.Server;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.net.ssl.SSLContext;

/**
 * What judging adds to a create on a real API server, beside what any webhook costs. schedlint and an empty webhook both
 * have the chart's rules, each for a namespace of its own. No controller runs, and what is stored is deleted again, so that the cluster stays the same.
 */
final class DryRunBenchmark {
    private static final double TARGET = 1.3;
    private static final int NODES = 100;
    private static final int REPLICAS = 3;
    private static final int SAMPLES = 500;
    private static final String DRY_RUN = "?dryRun=All";
    private static final String REVIEW_SECONDS = "schedlint_review_duration_seconds_sum";
    private static final String JUDGED = SyntheticCluster.team(0);
    private static final String UNJUDGED = SyntheticCluster.team(1);
    private static final List<BenchmarkScenario> SCENARIOS =
            List.of(BenchmarkScenario.SPREAD, BenchmarkScenario.SELECTOR_TYPO);

    private final ControlPlane plane;
    private final Server server;
    private final EmptyWebhook empty;
    private int number;

    private record Pair(Timings judged, Timings unjudged) {}

    private DryRunBenchmark(ControlPlane plane, Server server, EmptyWebhook empty) {
        this.plane = plane;
        this.server = server;
        this.empty = empty;
    }

    static void run(BenchmarkTable table, Duration length, int warmUp) throws IOException {
        try (ControlPlane plane = ControlPlane.start(true)) {
            plane.load(
                    IntStream.range(0, NODES).mapToObj(SyntheticCluster::node).collect(Collectors.joining("---\n")));
            plane.load(SyntheticCluster.namespace(0) + "---\n" + SyntheticCluster.namespace(1));
            plane.stopControllers();
            try (Server server = Server.atFullSpeed(plane.folder(), plane.kubeconfig());
                    EmptyWebhook empty = new EmptyWebhook(server.pki(), plane.folder())) {
                new DryRunBenchmark(plane, server, empty).measure(table, length, warmUp);
            }
        }
    }

    private void measure(BenchmarkTable table, Duration length, int warmUp) throws IOException {
        String authority = Io.read(server.pki().authority());
        Registration.forNamespace(plane, server.url(), JUDGED).apply("Fail", authority);
        Registration.forNamespace(plane, "https://127.0.0.1:" + empty.port(), UNJUDGED)
                .apply("Fail", authority);
        warmUp(Pki.trusting(authority), warmUp);
        for (BenchmarkScenario scenario : SCENARIOS) {
            creates(scenario, false, length);
        }
        for (boolean isDryRun : List.of(false, true)) {
            for (BenchmarkScenario scenario : SCENARIOS) {
                double before = server.metric(REVIEW_SECONDS);
                Pair pair = creates(scenario, isDryRun, length);
                double inReviews = server.metric(REVIEW_SECONDS) - before;
                String what = (isDryRun ? "dry run, " : "create, ") + scenario.verdict.title()
                        + ": schedlint / an empty webhook";
                double ratio = pair.judged.median() / pair.unjudged.median();
                String detail = "%.2f ms / %.2f ms, %d of each; a review took %.2f ms"
                        .formatted(
                                pair.judged.median(),
                                pair.unjudged.median(),
                                pair.judged.count(),
                                1000 * inReviews / pair.judged.count());
                // One that never runs also pays for its fixes, each proved by a run of the engine.
                if (scenario.verdict == Verdict.SCHEDULABLE) {
                    table.atMost(what, ratio, TARGET, detail);
                } else {
                    table.show(what, ratio, detail);
                }
            }
        }
    }

    /** Directly, since the API server would take minutes to send as many, but with objects as it fills them in. */
    private void warmUp(SSLContext tls, int reviews) throws IOException {
        try (Caller judging = new Caller(tls, server.port());
                Caller admitting = new Caller(tls, empty.port())) {
            List<String> objects = new ArrayList<>();
            for (; number < Math.min(reviews, SAMPLES); number++) {
                String manifest = SCENARIOS.get(number % SCENARIOS.size()).manifest(number, REPLICAS, NODES, JUDGED);
                objects.add(plane.call("POST", deployments(JUDGED) + DRY_RUN, manifest)
                        .toString());
            }
            for (; number < reviews; number++) {
                byte[] request = Caller.request(objects.get(number % SAMPLES), true);
                judging.send(request);
                admitting.send(request);
            }
        }
    }

    /** The webhooks take turns, also at going first, so that a slow moment of the machine falls on both alike. */
    private Pair creates(BenchmarkScenario scenario, boolean isDryRun, Duration length) {
        int judgedBefore = judged(scenario);
        int unjudgedBefore = empty.reviews();
        Pair pair = new Pair(new Timings(), new Timings());
        for (long end = System.nanoTime() + length.toNanos(); System.nanoTime() < end; number++) {
            for (String namespace : number % 2 == 0 ? List.of(JUDGED, UNJUDGED) : List.of(UNJUDGED, JUDGED)) {
                String path = deployments(namespace);
                String deployment = scenario.manifest(number, REPLICAS, NODES, namespace);
                (namespace.equals(JUDGED) ? pair.judged : pair.unjudged)
                        .time(() -> plane.call("POST", path + (isDryRun ? DRY_RUN : ""), deployment));
                if (!isDryRun) {
                    plane.call("DELETE", path + "/new-" + number, null);
                }
            }
        }
        int judged = judged(scenario) - judgedBefore;
        int unjudged = empty.reviews() - unjudgedBefore;
        if (judged != pair.judged.count() || unjudged != pair.unjudged.count()) {
            throw new IllegalStateException("of %d creates each, schedlint judged %d %s, and the empty webhook got %d"
                    .formatted(pair.judged.count(), judged, scenario.verdict.title(), unjudged));
        }
        return pair;
    }

    /** How many reviews have had the scenario's verdict, and a warning if it is not schedulable. */
    private int judged(BenchmarkScenario scenario) {
        return (int) server.metric(
                "schedlint_reviews_total",
                "verdict=\"" + scenario.verdict.title() + "\"",
                scenario.verdict == Verdict.SCHEDULABLE ? "decision=\"allowed\"" : "decision=\"warned\"");
    }

    private static String deployments(String namespace) {
        return "/apis/apps/v1/namespaces/" + namespace + "/deployments";
    }
}
