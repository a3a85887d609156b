package io.schedlint.server.audit;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.schedlint.audit.Audit;
import io.schedlint.audit.OmittedKinds;
import io.schedlint.cluster.ClusterView;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.api.DaemonThreads;
import io.schedlint.kube.live.ViewSource;
import io.schedlint.kube.usage.NodeUse;
import io.schedlint.model.result.Verdict;
import io.schedlint.server.ServerOptions;
import io.schedlint.workloads.TopLevelWorkloads;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Audits the cluster on its own thread. Every replica does, so any can serve the page; only one writes reports. */
@Singleton
final class PeriodicAudit {
    private static final Logger LOG = Logger.getLogger(PeriodicAudit.class);
    private static final Duration VIEW_POLL = Duration.ofMillis(500);

    private final ServerOptions options;
    private final ViewSource views;
    private final Thread thread = DaemonThreads.named("audit").newThread(this::run);
    private volatile @Nullable Audit latest;
    private volatile boolean hasFailed;
    private volatile @Nullable ReportPublisher publisher;
    private volatile @Nullable Connection live;

    PeriodicAudit(ServerOptions options, ViewSource views) {
        this.options = options;
        this.views = views;
    }

    boolean isOn() {
        return options.settings().audit().intervalSeconds() > 0;
    }

    /** Returns null until the first audit has finished. */
    @Nullable
    Audit latest() {
        return latest;
    }

    /** Whether any audit has ended in an error. */
    boolean hasFailed() {
        return hasFailed;
    }

    void start(@Observes StartupEvent event, MeterRegistry registry, Provider<Connection> cluster) {
        if (!isOn()) {
            return;
        }
        for (Verdict verdict : Verdict.values()) {
            registerWorkloads(registry, verdict.title(), audit -> audit.count(verdict));
        }
        registerWorkloads(registry, "waived", audit -> audit.waived().size());
        Gauge.builder(
                        "schedlint.audit.last.run.timestamp",
                        () -> measure(audit -> audit.time().getEpochSecond()))
                .description("When the last audit began; 0 before the first")
                .baseUnit("seconds")
                .register(registry);
        Connection connection = options.kubeconfig() == null ? null : cluster.get();
        live = connection;
        if (connection != null && options.settings().audit().writeReports()) {
            publisher = new ReportPublisher(
                    connection, Objects.requireNonNullElse(options.ownNamespace(), connection.namespace()));
        }
        thread.start();
    }

    void stop(@Observes ShutdownEvent event) {
        thread.interrupt();
        ReportPublisher running = publisher;
        if (running != null) {
            running.close();
        }
    }

    /** Audits only a current view. A stale one would report faults that are fixed, or delete valid reports. */
    private void run() {
        while (!Thread.currentThread().isInterrupted()) {
            boolean isCurrent = views.state() == ViewSource.State.CURRENT;
            if (isCurrent) {
                audit(views.view());
            }
            DaemonThreads.pause(
                    isCurrent ? Duration.ofSeconds(options.settings().audit().intervalSeconds()) : VIEW_POLL);
        }
    }

    private void audit(ClusterView view) {
        try {
            ClusterView whole = OmittedKinds.marked(TopLevelWorkloads.withReplicaSets(view));
            Audit audit = Audit.of(whole, NodeUse.of(whole, live), options.settings(), null, Instant.now())
                    .withFixes(whole);
            latest = audit;
            ReportPublisher running = publisher;
            if (running != null) {
                running.offer(audit);
            }
        } catch (RuntimeException e) {
            hasFailed = true;
            LOG.error("the audit failed, so the previous audit is still being served", e);
        }
    }

    private void registerWorkloads(MeterRegistry registry, String verdict, ToLongFunction<Audit> count) {
        Gauge.builder("schedlint.audit.workloads", () -> measure(count))
                .description("Top-level workloads at the last audit, judged as if their pods had to be scheduled again")
                .tag("verdict", verdict)
                .register(registry);
    }

    private long measure(ToLongFunction<Audit> figure) {
        Audit audit = latest;
        return audit == null ? 0 : figure.applyAsLong(audit);
    }
}
