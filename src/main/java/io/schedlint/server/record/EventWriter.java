package io.schedlint.server.record;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.api.DaemonThreads;
import io.schedlint.kube.live.OwnerReference;
import io.schedlint.kube.read.KindSet;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.result.Judgement;
import io.schedlint.report.SafeText;
import io.schedlint.webhook.Admission;
import io.schedlint.webhook.Admission.Decision;
import io.schedlint.webhook.AdmissionWarnings;
import io.schedlint.webhook.GitopsOwner;
import io.schedlint.webhook.Reconciler;
import io.schedlint.webhook.WarningText;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Writes Events for warned or denied workloads and their top-level owners, and for the Flux or Argo CD object that applied them. */
public final class EventWriter implements AdmissionListener {
    private static final Logger LOG = Logger.getLogger(EventWriter.class);
    private static final int MESSAGE_LENGTH = 1024;
    private static final int BACKLOG = 100;

    private final Connection connection;
    private final KindSet kinds;
    private final EventLimiter limiter = new EventLimiter();
    private final ExecutorService sender = new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(BACKLOG),
            DaemonThreads.named("events"),
            new ThreadPoolExecutor.DiscardOldestPolicy());

    public EventWriter(Connection connection, KindSet kinds) {
        this.kinds = kinds;
        this.connection = connection;
    }

    @Override
    public void heard(Admission admission) {
        if (!admission.dryRun() && admission.decision() != Decision.ALLOWED && limiter.allows(admission)) {
            sender.execute(() -> send(admission));
        }
    }

    /** @param controller the pod's controller, whose pods all share one rate limit */
    void writeOwnerEvent(OwnerReference from, Owner controller, Judgement pod) {
        Instant now = Instant.now();
        if (limiter.allows(List.of(pod.workload().namespace(), controller), Decision.WARNED, pod, now)) {
            sender.execute(() -> write(pod.workload().namespace(), () -> toOwner(from, pod, Decision.WARNED, now)));
        }
    }

    private void send(Admission admission) {
        Judgement judgement = admission.judgement();
        ObjectKey workload = judgement.workload();
        OwnerReference itself = new OwnerReference(
                WatchedKinds.of(workload.kind()).apiVersion(),
                workload.kind().title(),
                workload.name(),
                admission.objectUid());
        write(workload.namespace(), () -> event(itself, judgement, admission.decision(), admission.time()));
        OwnerReference owner = admission.owner();
        if (owner != null) {
            write(workload.namespace(), () -> toOwner(owner, judgement, admission.decision(), admission.time()));
        }
        GitopsOwner gitopsOwner = admission.gitopsOwner();
        if (gitopsOwner != null) {
            write(gitopsOwner.namespace(), () -> toGitopsOwner(gitopsOwner, admission));
        }
    }

    /** Argo CD shows only the Events that carry the Application's uid, so the owner is read first. */
    private @Nullable ObjectNode toGitopsOwner(GitopsOwner owner, Admission admission) throws IOException {
        ObjectNode stored = connection.find(owner.path());
        if (stored == null || !owner.isConfirmedBy(stored)) {
            return null;
        }
        Reconciler reconciler = owner.reconciler();
        OwnerReference about = new OwnerReference(
                reconciler.apiVersion(),
                reconciler.kind(),
                owner.name(),
                stored.at("/metadata/uid").asText());
        Judgement judgement = admission.judgement();
        ObjectNode event = event(about, judgement, admission.decision(), admission.time());
        event.withObjectProperty("involvedObject").put("namespace", owner.namespace());
        String message = "in namespace " + judgement.workload().namespace() + ", "
                + event.path("message").asText();
        return event.put("message", WarningText.shorten(message, MESSAGE_LENGTH));
    }

    private interface EventBuilder {
        /** Returns null if there is no Event to write after all. */
        @Nullable
        ObjectNode event() throws IOException;
    }

    private void write(String namespace, EventBuilder builder) {
        try {
            ObjectNode event = builder.event();
            if (event != null) {
                connection.create(
                        "/api/v1/namespaces/" + URLEncoder.encode(namespace, StandardCharsets.UTF_8) + "/events",
                        event);
            }
        } catch (IOException e) {
            LOG.warn(SafeText.line("cannot write an Event in " + namespace + ": " + e.getMessage()));
        }
    }

    /** Every replica sees the same pods, so all derive the same Event name, and only the first write succeeds. */
    private ObjectNode toOwner(OwnerReference from, Judgement judgement, Decision decision, Instant time)
            throws IOException {
        OwnerReference top = from.top(connection, kinds, judgement.workload().namespace());
        String trouble = top + " " + decision + AdmissionWarnings.codes(judgement.findings())
                + time.getEpochSecond() / EventLimiter.REPEAT.toSeconds();
        ObjectNode event = event(top, judgement, decision, time);
        event.putObject("metadata")
                .put("name", "schedlint-" + UUID.nameUUIDFromBytes(trouble.getBytes(StandardCharsets.UTF_8)));
        return event;
    }

    /** The object need not exist: a denied one never will, and {@code kubectl get events} shows the Event all the same. */
    private static ObjectNode event(OwnerReference about, Judgement judgement, Decision decision, Instant when) {
        String time = when.truncatedTo(ChronoUnit.SECONDS).toString();
        ObjectNode event = JsonNodeFactory.instance
                .objectNode()
                .put("apiVersion", "v1")
                .put("kind", "Event")
                .put("type", "Warning")
                .put("reason", decision == Decision.DENIED ? "SchedulingDenied" : "SchedulingWarning")
                .put(
                        "message",
                        WarningText.shorten(String.join("\n", AdmissionWarnings.lines(judgement)), MESSAGE_LENGTH))
                .put("reportingComponent", "schedlint")
                .put("firstTimestamp", time)
                .put("lastTimestamp", time)
                .put("count", 1);
        event.putObject("metadata").put("generateName", "schedlint-");
        event.putObject("source").put("component", "schedlint");
        event.putObject("involvedObject")
                .put("apiVersion", about.apiVersion())
                .put("kind", about.kind())
                .put("namespace", judgement.workload().namespace())
                .put("name", about.name())
                .put("uid", about.uid());
        return event;
    }
}
