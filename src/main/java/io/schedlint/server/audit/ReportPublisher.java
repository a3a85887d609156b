package io.schedlint.server.audit;

import io.schedlint.audit.Audit;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.api.DaemonThreads;
import io.schedlint.kube.reports.AuditLease;
import io.schedlint.kube.reports.ReportApi;
import io.schedlint.kube.reports.ReportStore;
import io.schedlint.report.SafeText;
import io.schedlint.report.audit.PolicyReports;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Writes each new audit to the cluster, while this replica holds the Lease. */
final class ReportPublisher implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(ReportPublisher.class);

    private final AuditLease lease;
    private final ReportStore store;
    private final ExecutorService writer = Executors.newSingleThreadExecutor(DaemonThreads.named("reports"));
    private final AtomicReference<@Nullable Audit> unwritten = new AtomicReference<>();
    private String lastComplaint = "";

    ReportPublisher(Connection connection, String namespace) {
        String identity =
                Objects.requireNonNullElseGet(System.getenv("POD_NAME"), () -> "schedlint-" + UUID.randomUUID());
        store = new ReportStore(connection, System.getenv("REPORT_OWNER"));
        lease = new AuditLease(
                connection,
                namespace,
                identity,
                this::wake,
                problem ->
                        complain("cannot hold the Lease that decides which replica writes audit reports: " + problem));
        lease.start();
    }

    /** Queues an audit to be written, replacing any that has not been written yet. */
    void offer(Audit audit) {
        unwritten.set(audit);
        wake();
    }

    private synchronized void wake() {
        if (!writer.isShutdown()) {
            writer.execute(this::write);
        }
    }

    private void write() {
        Audit audit = lease.isHeld() ? unwritten.getAndSet(null) : null;
        if (audit == null) {
            return;
        }
        for (ReportApi api : ReportApi.values()) {
            try {
                store.reconcile(api, PolicyReports.of(audit, api));
            } catch (InterruptedIOException closing) {
                return;
            } catch (IOException | RuntimeException e) {
                complain("cannot write audit reports, and will try again after the next audit: " + e.getMessage());
            }
        }
    }

    private synchronized void complain(String text) {
        if (!text.equals(lastComplaint)) {
            LOG.warn(SafeText.line(text));
        }
        lastComplaint = text;
    }

    @Override
    public void close() {
        synchronized (this) {
            writer.shutdownNow();
        }
        lease.close();
    }
}
