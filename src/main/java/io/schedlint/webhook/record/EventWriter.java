package io.schedlint.webhook.record;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.kube.live.Connection;
import io.schedlint.kube.live.Daemons;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.ObjectKey;
import io.schedlint.report.SafeText;
import io.schedlint.webhook.review.Admission;
import io.schedlint.webhook.review.Admission.Decision;
import io.schedlint.webhook.review.Lines;
import io.schedlint.webhook.review.Story;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/** Gives warned and denied workloads an Event, for people whose GitOps tool hides warnings. */
public final class EventWriter implements AdmissionListener {
    private static final Logger LOG = Logger.getLogger(EventWriter.class);
    private static final int MESSAGE_LENGTH = 1024;
    private static final int BACKLOG = 100;

    private final Connection connection;
    private final EventLimiter limiter = new EventLimiter();
    private final ExecutorService sender = new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(BACKLOG),
            Daemons.named("events"),
            new ThreadPoolExecutor.DiscardOldestPolicy());

    public EventWriter(Connection connection) {
        this.connection = connection;
    }

    @Override
    public void heard(Admission admission) {
        if (!admission.dryRun() && admission.decision() != Decision.ALLOWED && limiter.allows(admission)) {
            sender.execute(() -> send(admission));
        }
    }

    private void send(Admission admission) {
        String namespace = admission.judgement().workload().namespace();
        String path = "/api/v1/namespaces/" + URLEncoder.encode(namespace, StandardCharsets.UTF_8) + "/events";
        try {
            connection.create(path, event(admission));
        } catch (IOException e) {
            LOG.warn(SafeText.line("cannot write an Event in " + namespace + ": " + e.getMessage()));
        }
    }

    /** The object need not exist: a denied one never will, and {@code kubectl get events} shows the Event all the same. */
    private static ObjectNode event(Admission admission) {
        ObjectKey workload = admission.judgement().workload();
        String time = admission.time().truncatedTo(ChronoUnit.SECONDS).toString();
        ObjectNode event = JsonNodeFactory.instance
                .objectNode()
                .put("apiVersion", "v1")
                .put("kind", "Event")
                .put("type", "Warning")
                .put("reason", admission.decision() == Decision.DENIED ? "SchedulingDenied" : "SchedulingWarning")
                .put("message", Lines.shorten(String.join("\n", Story.lines(admission.judgement())), MESSAGE_LENGTH))
                .put("reportingComponent", "schedlint")
                .put("firstTimestamp", time)
                .put("lastTimestamp", time)
                .put("count", 1);
        event.putObject("metadata").put("generateName", "schedlint-");
        event.putObject("source").put("component", "schedlint");
        event.putObject("involvedObject")
                .put("apiVersion", WatchedKinds.of(workload.kind()).apiVersion())
                .put("kind", workload.kind().title())
                .put("namespace", workload.namespace())
                .put("name", workload.name())
                .put("uid", admission.objectUid());
        return event;
    }
}
