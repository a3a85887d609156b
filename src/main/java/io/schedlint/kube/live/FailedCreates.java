package io.schedlint.kube.live;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.document.json.Field;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.StatusProblem;
import io.schedlint.model.workload.Workload;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads FailedCreate Events, the only place where Jobs, DaemonSets and StatefulSets report a refused pod. */
public final class FailedCreates {
    private static final String QUERY = "/events?fieldSelector=reason%3DFailedCreate&limit=2000";

    private FailedCreates() {}

    /**
     * Gives each workload the message of its latest such Event, unless a status condition has one. Without permission
     * to list Events, the view is unchanged and the report says where to look.
     *
     * @param namespace null for all
     */
    public static ClusterView addTo(ClusterView view, Connection connection, @Nullable String namespace) {
        List<JsonNode> events = new ArrayList<>();
        String scope = namespace == null ? "" : "/namespaces/" + URLEncoder.encode(namespace, StandardCharsets.UTF_8);
        try {
            connection.get("/api/v1" + scope + QUERY).path("items").forEach(events::add);
        } catch (IOException e) {
            return view;
        }
        events.sort(Comparator.comparing(FailedCreates::time));
        ViewEditor editor = view.edit();
        for (JsonNode event : events) {
            Workload workload = subject(view, event.path("involvedObject"));
            StatusProblem known = workload == null ? null : workload.trouble();
            String message = event.path("message").asText();
            if (workload != null && known == null) {
                editor.put(workload.with(new StatusProblem(StatusProblem.Sign.PAST, message, time(event))));
            } else if (workload != null
                    && known != null
                    && !known.isCondition()
                    && !time(event).isBefore(known.since())) {
                // An older Event is about an earlier workload of that name.
                editor.put(workload.with(new StatusProblem(known.sign(), message, known.since())));
            }
        }
        return editor.build();
    }

    private static @Nullable Workload subject(ClusterView view, JsonNode reference) {
        WatchedKind kind = WatchedKinds.find(
                reference.path("apiVersion").asText(), reference.path("kind").asText());
        return kind == null || kind.workloadKind() == null
                ? null
                : view.find(
                        new ObjectKey(
                                kind.kind(),
                                reference.path("namespace").asText(),
                                reference.path("name").asText()),
                        Workload.class);
    }

    private static Instant time(JsonNode event) {
        Field fields = Field.lenient(event, fault -> {});
        return Objects.requireNonNullElse(
                fields.get("lastTimestamp").or(fields.get("eventTime")).time(), Instant.EPOCH);
    }
}
