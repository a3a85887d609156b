package io.schedlint.server.record;

import io.micrometer.core.instrument.MeterRegistry;
import io.schedlint.kube.api.DaemonThreads;
import io.schedlint.model.ObjectKey;
import io.schedlint.report.SafeText;
import io.schedlint.webhook.Admission;
import io.schedlint.webhook.Reply;
import io.schedlint.webhook.WarningText;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/**
 * Updates the metrics of a review at once. A background thread writes its log line and calls the listeners, so that a
 * review never waits for a slow log.
 */
public final class Recorder implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger("io.schedlint.review");

    private static final int BACKLOG = 4096;
    private static final int INTERVAL_MILLIS = 25;
    private static final int FIELD_LENGTH = 253;

    private final ReviewMetrics metrics;
    private final List<AdmissionListener> listeners;
    private final BlockingQueue<Reply> backlog = new ArrayBlockingQueue<>(BACKLOG);
    private final ScheduledExecutorService writer =
            Executors.newSingleThreadScheduledExecutor(DaemonThreads.named("recorder"));

    public Recorder(MeterRegistry registry, List<AdmissionListener> listeners) {
        this.metrics = new ReviewMetrics(registry);
        this.listeners = listeners;
        var unused =
                writer.scheduleWithFixedDelay(this::drain, INTERVAL_MILLIS, INTERVAL_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** @param waitedNanos how much of {@code nanos} the review spent waiting for the view to catch up */
    public void record(Reply reply, long nanos, long waitedNanos) {
        Admission admission = reply.admission();
        Reply.Failure failure = reply.failure();
        if (admission != null) {
            metrics.count(admission);
        } else if (failure != null) {
            metrics.count(failure.reason());
        } else {
            return;
        }
        metrics.time(nanos - waitedNanos, waitedNanos);
        if (!backlog.offer(reply)) {
            metrics.countUnlogged();
        }
    }

    public void recordBadRequest() {
        metrics.countBadRequest();
    }

    private synchronized void drain() {
        for (Reply reply = backlog.poll(); reply != null; reply = backlog.poll()) {
            try {
                write(reply);
            } catch (RuntimeException e) {
                LOG.error("cannot record a review", e);
            }
        }
    }

    private void write(Reply reply) {
        Reply.Failure failure = reply.failure();
        if (failure != null) {
            LOG.warn(
                    "admitted review " + field(reply.uid()) + " without checking it: " + failure.detail(),
                    failure.cause());
        }
        Admission admission = reply.admission();
        if (admission == null) {
            return;
        }
        LOG.info(line(admission, reply.annotations()));
        listeners.forEach(listener -> listener.heard(admission));
    }

    /** The audit annotations as {@code key=value}, after what was applied and by whom. */
    static String line(Admission admission, Map<String, String> annotations) {
        ObjectKey workload = admission.judgement().workload();
        StringBuilder line = new StringBuilder(256)
                .append(admission.operation())
                .append(' ')
                .append(workload.kind().title())
                .append(' ')
                .append(field(workload.namespace() + "/" + workload.name()))
                .append(" user=")
                .append(field(admission.user()));
        if (admission.dryRun()) {
            line.append(" dry-run=true");
        }
        annotations.forEach(
                (key, value) -> line.append(' ').append(key).append('=').append(value));
        return line.toString();
    }

    /** Spaces are escaped too, or a name could pass for a further field. */
    private static String field(String text) {
        return SafeText.line(WarningText.shorten(text, FIELD_LENGTH)).replace(" ", "\\x20");
    }

    @Override
    public void close() {
        writer.shutdown();
        drain();
    }
}
