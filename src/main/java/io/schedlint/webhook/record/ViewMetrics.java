package io.schedlint.webhook.record;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.schedlint.kube.live.ViewSource;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.Kind;

/** Gauges of the cluster view, read when they are scraped. */
public final class ViewMetrics {
    private ViewMetrics() {}

    public static void register(MeterRegistry registry, ViewSource source) {
        Gauge.builder("schedlint.view.stale", () -> source.state() == ViewSource.State.CURRENT ? 0 : 1)
                .description("1 while the view is unsynced or stale, and verdicts are unknown")
                .register(registry);
        Gauge.builder("schedlint.view.age", () -> source.age().toMillis() / 1000.0)
                .description("Time since the API server was last heard about every kind")
                .baseUnit("seconds")
                .register(registry);
        for (WatchedKind watched : WatchedKinds.ALL) {
            Kind kind = watched.kind();
            Gauge.builder("schedlint.view.objects", () -> source.view().count(kind))
                    .description("Objects in the view")
                    .tag("kind", WatchedKinds.distinctTitle(kind))
                    .register(registry);
        }
    }
}
