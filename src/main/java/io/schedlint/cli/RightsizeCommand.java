package io.schedlint.cli;

import io.schedlint.cli.options.ClusterOptions;
import io.schedlint.cli.options.ColorOption;
import io.schedlint.cli.options.ExitStatus;
import io.schedlint.cli.options.OutputOption;
import io.schedlint.cli.options.ProgressLine;
import io.schedlint.cli.options.PrometheusOptions;
import io.schedlint.cluster.ClusterView;
import io.schedlint.document.InputException;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.usage.MetricsApi;
import io.schedlint.kube.usage.PodUse;
import io.schedlint.report.JudgementJson;
import io.schedlint.report.audit.RightsizeReport;
import io.schedlint.rightsize.Rightsizing;
import io.schedlint.rightsize.UsageHistory;
import io.schedlint.rightsize.UsageReadings;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "rightsize",
        description = "Finds requests that are far above actual usage, and what lowering them would gain.",
        footer = {
            "",
            "Usage comes from --prometheus, or else from the metrics API or a snapshot's PodMetrics.",
            "Nothing in the cluster is changed. Each suggestion comes with a patch for you to apply.",
            "",
            "Examples:",
            "  schedlint rightsize",
            "  schedlint rightsize --prometheus http://localhost:9090 --since 14d"
        })
final class RightsizeCommand implements Callable<Integer> {
    @Mixin
    PrometheusOptions prometheus;

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            description = "Suggest changes only in this namespace. Default: all namespaces.")
    @Nullable
    String namespace;

    @Mixin
    OutputOption output;

    @Mixin
    ClusterOptions cluster;

    @Mixin
    ColorOption color;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() {
        UsageHistory history = prometheus.history();
        ClusterView view;
        try (Connection live = cluster.borrowConnection()) {
            view = ClusterCommands.load(cluster);
            ClusterCommands.requireNamespace(view, namespace);
            view = history == null ? withSamples(view, live) : view;
        }
        Rightsizing found;
        try (ProgressLine progress = new ProgressLine(cluster.err())) {
            UsageReadings readings =
                    history == null ? UsageReadings.sampled(view) : history.read(view, Instant.now(), progress::show);
            found = Rightsizing.of(readings, namespace, progress::show);
        }
        RightsizeReport report = new RightsizeReport(found, ClusterCommands.kubectl(cluster));
        PrintWriter out = spec.commandLine().getOut();
        switch (output.format) {
            case text -> report.print(out, color.palette());
            case json -> JudgementJson.print(report.json(), out);
        }
        return ExitStatus.FINE;
    }

    private static ClusterView withSamples(ClusterView view, @Nullable Connection live) {
        ClusterView sampled;
        try {
            sampled = live == null ? view : MetricsApi.read(view, live);
        } catch (IOException e) {
            throw new InputException(
                    "cannot read the metrics API: " + e.getMessage()
                            + "; check that metrics-server is running and that you may list pods.metrics.k8s.io, or use --prometheus URL");
        }
        if (sampled.count(PodUse.KIND) == 0) {
            throw new InputException("there is no usage data for the pods: use --prometheus URL, or "
                    + (live == null
                            ? "take the snapshot on a cluster that runs metrics-server, so that it includes PodMetrics"
                            : "install metrics-server, which serves the metrics API"));
        }
        return sampled;
    }
}
