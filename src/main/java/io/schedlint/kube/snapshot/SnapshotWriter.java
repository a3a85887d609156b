package io.schedlint.kube.snapshot;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Json;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.live.Listing;
import io.schedlint.kube.read.StoredObjects;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.kube.usage.MetricsApi;
import io.schedlint.model.Kind;
import java.io.IOException;
import java.io.Writer;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Writes a List with one trimmed object on each line, so that two snapshots can be compared with diff. */
public final class SnapshotWriter {
    private final Writer out;
    private final Set<String> namespaces = new HashSet<>();
    private int pods;
    private boolean started;

    public SnapshotWriter(Writer out) {
        this.out = out;
    }

    /** The parser is on the object's opening brace, and is left on its closing one. */
    public void add(WatchedKind kind, JsonParser parser) throws IOException {
        ObjectNode object = StoredObjects.trimmed(kind, parser);
        if (object == null) {
            return;
        }
        write(Json.text(object));
        if (kind.kind().equals(Kind.POD)) {
            pods++;
            namespaces.add(object.path("metadata").path("namespace").asText());
        }
    }

    /** Adds the PodMetrics of the added pods, if the metrics API answers. A snapshot is valid without them. */
    public void addPodMetrics(Connection live) throws IOException {
        List<String> samples = new ArrayList<>();
        try {
            MetricsApi.list(live, namespaces, pods, sample -> samples.add(Json.text(sample)));
        } catch (IOException unanswered) {
            return;
        }
        for (String sample : samples) {
            write(sample);
        }
    }

    private void write(String object) throws IOException {
        out.write(started ? ",\n" : opening());
        started = true;
        out.write(object);
    }

    /** A file that lacks this ending is not valid JSON, so an interrupted snapshot is never taken for a whole one. */
    public void finish(Listing listing) throws IOException {
        ObjectNode facts = Json.NODES
                .objectNode()
                .put(
                        SnapshotReader.TIME_FIELD,
                        listing.time().truncatedTo(ChronoUnit.SECONDS).toString());
        if (listing.version() != null) {
            facts.put(SnapshotReader.VERSION_FIELD, listing.version().toString());
        }
        if (listing.apis() != null) {
            listing.apis().names().forEach(facts.putArray(SnapshotReader.APIS_FIELD)::add);
        }
        ArrayNode read = facts.putArray(SnapshotReader.READ_FIELD);
        listing.kinds().all().stream()
                .filter(watched -> !listing.unreadable().containsKey(watched.kind()))
                .forEach(watched -> read.add(watched.name()));
        ObjectNode reasons = facts.putObject(SnapshotReader.UNREADABLE_FIELD);
        listing.unreadable().forEach((kind, reason) -> reasons.put(WatchedKinds.distinctTitle(kind), reason));
        out.write((started ? "" : opening()) + "\n]," + Json.text(facts).substring(1) + "\n");
        out.flush();
    }

    private static String opening() {
        return "{\"apiVersion\":\"v1\",\"kind\":\"List\",\"" + SnapshotReader.FORMAT_FIELD + "\":"
                + SnapshotReader.FORMAT + ",\"items\":[\n";
    }
}
