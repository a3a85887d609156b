package io.schedlint.benchmark;

import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.Registration;
import io.schedlint.testing.Server;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the webhook adds to a request on a real API server. The chart's rules keep a namespace in mode off from it. */
final class DryRunBenchmark {
    private static final int NODES = 100;

    private DryRunBenchmark() {}

    static void run(Table table, Duration length) {
        try (ControlPlane plane = ControlPlane.start()) {
            plane.load(
                    IntStream.range(0, NODES).mapToObj(SyntheticCluster::node).collect(Collectors.joining("---\n")));
            plane.load(SyntheticCluster.namespace(0) + "---\n" + SyntheticCluster.namespace(SyntheticCluster.TEAMS));
            try (Server server = Server.atFullSpeed(plane.folder(), plane.kubeconfig())) {
                new Registration(plane, server.url())
                        .apply("Fail", Io.read(server.pki().authority()));
                Timings with = new Timings();
                Timings without = new Timings();
                long warm = System.nanoTime() + length.multipliedBy(2).toNanos();
                int count = 0;
                for (; System.nanoTime() < warm + length.toNanos(); count++) {
                    boolean isWarm = System.nanoTime() > warm;
                    create(plane, SyntheticCluster.team(0), count, isWarm ? with : new Timings());
                    create(plane, SyntheticCluster.OFF_NAMESPACE, count, isWarm ? without : new Timings());
                }
                if (server.metric("schedlint_reviews_total", "verdict=\"schedulable\"") != count) {
                    throw new IllegalStateException("the webhook did not judge all " + count + " creates");
                }
                table.show(
                        "dry-run create: with the webhook / without",
                        with.median() / without.median(),
                        "%.2f ms / %.2f ms",
                        with.median(),
                        without.median());
            }
        }
    }

    private static void create(ControlPlane plane, String namespace, int number, Timings timings) {
        String deployment = Scenario.SPREAD.manifest(number, 3, NODES, namespace);
        timings.time(() ->
                plane.call("POST", "/apis/apps/v1/namespaces/" + namespace + "/deployments?dryRun=All", deployment));
    }
}
