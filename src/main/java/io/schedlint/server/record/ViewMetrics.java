package io.schedlint.server.record;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.autoscaling.AutoscalerSign;
import io.schedlint.kube.live.ViewSource;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.Kind;

/** Gauges of the cluster view, read when they are scraped. */
public final class ViewMetrics {
    /** Anyone can create an object that suggests an autoscaler, and each one becomes a series. */
    private static final int MOST_SIGNS = 20;

    private ViewMetrics() {}

    public static void register(MeterRegistry registry, ViewSource source) {
        Gauge.builder("schedlint.view.stale", () -> source.state() == ViewSource.State.CURRENT ? 0 : 1)
                .description(
                        "1 while schedlint's copy of the cluster is still loading or is stale, which makes verdicts unknown")
                .register(registry);
        Gauge.builder("schedlint.view.age", () -> source.age().toMillis() / 1000.0)
                .description(
                        "Time since schedlint last heard from the API server, for the watched kind that has been silent longest")
                .baseUnit("seconds")
                .register(registry);
        Gauge.builder(
                        "schedlint.view.unreadable.objects",
                        () -> source.view().unreadableObjects().size())
                .description(
                        "Objects that exist but are missing from schedlint's copy of the cluster; the log and the audit name them")
                .register(registry);
        MultiGauge signs = MultiGauge.builder("schedlint.autoscaler.signs")
                .description(
                        "1 for each object that suggests that an autoscaler may add nodes of any kind, so that schedlint cannot prove that no node will fit a pod")
                .register(registry);
        show(source.view(), signs);
        source.onChange(view -> show(view, signs));
        for (WatchedKind watched : WatchedKinds.ALL) {
            Kind kind = watched.kind();
            Gauge.builder("schedlint.view.objects", () -> source.view().count(kind))
                    .description("Objects in schedlint's copy of the cluster")
                    .tag("kind", WatchedKinds.distinctTitle(kind))
                    .register(registry);
        }
    }

    private static void show(ClusterView view, MultiGauge signs) {
        signs.register(view.autoscalerSigns().stream()
                .map(AutoscalerSign::object)
                .distinct()
                .limit(MOST_SIGNS)
                .<MultiGauge.Row<?>>map(key -> MultiGauge.Row.of(
                        Tags.of("kind", key.kind().title(), "object_namespace", key.namespace(), "name", key.name()),
                        1))
                .toList());
    }
}
