package io.schedlint.webhook.audit;

import io.schedlint.audit.Audit;
import io.schedlint.kube.live.Connection;
import io.schedlint.kube.live.Daemons;
import io.schedlint.kube.reports.AuditLease;
import io.schedlint.kube.reports.ReportApi;
import io.schedlint.kube.reports.ReportStore;
import io.schedlint.report.SafeText;
import io.schedlint.report.audit.PolicyReports;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Keeps trying for the Lease, and while it holds it writes each new audit to the cluster. */
final class ReportPublisher implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(ReportPublisher.class);
    private static final Duration FAREWELL = Duration.ofSeconds(2);

    private final AuditLease lease;
    private final ReportStore store;
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(Daemons.named("reports"));
    private final AtomicReference<@Nullable Audit> unwritten = new AtomicReference<>();
    private String lastComplaint = "";

    ReportPublisher(Connection connection, String namespace) {
        String identity =
                Objects.requireNonNullElseGet(System.getenv("POD_NAME"), () -> "schedlint-" + UUID.randomUUID());
        lease = new AuditLease(connection, namespace, identity);
        store = new ReportStore(connection, System.getenv("REPORT_OWNER"));
        var unused = thread.scheduleWithFixedDelay(this::tick, 0, AuditLease.RENEWAL.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** It replaces one that is not written yet. */
    synchronized void offer(Audit audit) {
        unwritten.set(audit);
        if (!thread.isShutdown()) {
            thread.execute(this::tick);
        }
    }

    private void tick() {
        try {
            Audit audit = lease.hold() ? unwritten.getAndSet(null) : null;
            if (audit != null) {
                write(audit);
            }
        } catch (IOException | RuntimeException e) {
            complain("cannot hold the Lease that chooses who writes audit reports: " + e.getMessage());
        }
    }

    private void write(Audit audit) {
        for (ReportApi api : ReportApi.values()) {
            try {
                store.reconcile(api, PolicyReports.of(audit, api));
            } catch (IOException e) {
                complain("cannot write audit reports, and will try again after the next audit: " + e.getMessage());
            }
        }
    }

    private void complain(String text) {
        if (!text.equals(lastComplaint)) {
            LOG.warn(SafeText.line(text));
        }
        lastComplaint = text;
    }

    private void release() {
        try {
            lease.release();
        } catch (IOException e) {
            complain("cannot release the Lease, which will expire instead: " + e.getMessage());
        }
    }

    @Override
    public synchronized void close() {
        thread.execute(this::release);
        thread.shutdown();
        try {
            if (!thread.awaitTermination(FAREWELL.toMillis(), TimeUnit.MILLISECONDS)) {
                thread.shutdownNow();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
