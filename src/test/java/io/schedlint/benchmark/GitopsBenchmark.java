package io.schedlint.benchmark;

import com.sun.net.httpserver.HttpServer;
import io.schedlint.gitops.SampleRepository;
import io.schedlint.render.FakeTools;
import io.schedlint.testing.Command;
import io.schedlint.testing.Schedlint;
import io.schedlint.testing.Tools;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.stream.IntStream;

/** {@code check --gitops} beside helm alone, on releases of this project's own chart from a Helm repository on loopback. */
final class GitopsBenchmark {
    private static final int RELEASES = 70;
    private static final int RUNS = 3;

    private GitopsBenchmark() {}

    static void run(BenchmarkTable table, Path folder) throws IOException {
        Path helm = Tools.kubernetes("helm");
        Path served = folder.resolve("served");
        Command.of(helm, "package", "deploy", "--version=1.0.0", "--destination=" + served)
                .run()
                .succeeded();
        Command.of(helm, "repo", "index", served).run().succeeded();
        Path chart = served.resolve("schedlint-1.0.0.tgz");
        Path snapshot = new SyntheticCluster(100, false).writeSnapshot(folder.resolve("gitops.json"));
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            byte[] body = Files.readAllBytes(
                    exchange.getRequestURI().getPath().endsWith(".tgz") ? chart : served.resolve("index.yaml"));
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
        Function<String, Command> check =
                path -> Schedlint.command("check", "--gitops", path, "--snapshot", snapshot, "--fail-on", "unknown")
                        .environment("PATH", helm.getParent() + File.pathSeparator + System.getenv("PATH"))
                        .environment("XDG_CACHE_HOME", folder.resolve("cache"))
                        .in(folder);
        try {
            writeRepository(folder, "http://127.0.0.1:" + server.getAddress().getPort());
            check.apply("together").run().succeeded();
        } finally {
            server.stop(0);
        }
        Timings alone = new Timings();
        Timings together = new Timings();
        Timings apart = new Timings();
        for (int run = 0; run < RUNS; run++) {
            alone.time(() -> IntStream.range(0, RELEASES)
                    .mapToObj(index -> Command.of(
                                    helm,
                                    "template",
                                    "app-" + index,
                                    chart,
                                    "--namespace=team-" + index,
                                    "--kube-version=1.34")
                            .run()
                            .succeeded())
                    .toList());
            together.time(check.apply("together")::run).succeeded();
            apart.time(check.apply("apart")::run).succeeded();
        }
        table.atMost(
                "check --gitops, 70 releases / helm template of each",
                together.median() / alone.median(),
                1.5,
                "%.0f ms / %.0f ms",
                together.median(),
                alone.median());
        table.atMost(
                "the same, with a Kustomization for each release",
                apart.median() / alone.median(),
                1.5,
                "%.0f ms / %.0f ms",
                apart.median(),
                alone.median());
    }

    private static void writeRepository(Path folder, String url) {
        String source = SampleRepository.object(
                "source.toolkit.fluxcd.io/v1", "HelmRepository", "vendor", "spec: {url: '" + url + "'}");
        StringBuilder each = new StringBuilder(source);
        for (int index = 0; index < RELEASES; index++) {
            FakeTools.write(
                    folder.resolve("apps/" + index + "/release.yaml"),
                    SampleRepository.helmRelease(
                            "app-" + index,
                            "chart: {spec: {chart: schedlint, version: 1.0.0, sourceRef: {kind: HelmRepository, name: vendor}}}\ntargetNamespace: team-"
                                    + index));
            each.append(SampleRepository.kustomization("app-" + index, "apps/" + index, ""));
        }
        FakeTools.write(
                folder.resolve("together/all.yaml"), source + SampleRepository.kustomization("apps", "apps", ""));
        FakeTools.write(folder.resolve("apart/all.yaml"), each.toString());
    }
}
