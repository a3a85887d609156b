package io.schedlint.kube.reports;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.kube.json.Json;
import io.schedlint.kube.live.Connection;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/**
 * The Lease whose holder writes the reports. Every write is compare-and-set, and expiry goes by how long this replica has seen
 * the Lease unchanged, so that clocks need not agree. For one thread at a time.
 */
public final class AuditLease {
    public static final Duration RENEWAL = Duration.ofSeconds(5);

    private static final String NAME = "schedlint-audit";
    private static final Duration LIFETIME = RENEWAL.multipliedBy(4);
    private static final DateTimeFormatter MICRO_TIME = DateTimeFormatter.ofPattern(
                    "yyyy-MM-dd'T'HH:mm:ss.SSSSSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private final Connection connection;
    private final String collection;
    private final String identity;
    private String seenVersion = "";
    private long seenNanos;

    public AuditLease(Connection connection, String namespace, String identity) {
        this.connection = connection;
        collection = "/apis/coordination.k8s.io/v1/namespaces/" + namespace + "/leases";
        this.identity = identity;
    }

    /** Takes or renews it, unless another replica keeps it alive. */
    public boolean hold() throws IOException {
        JsonNode stored = connection.find(collection + "/" + NAME);
        ObjectNode lease = stored instanceof ObjectNode found ? found : fresh();
        String holder = lease.at("/spec/holderIdentity").asText("");
        String version = lease.at("/metadata/resourceVersion").asText();
        if (!version.equals(seenVersion)) {
            seenVersion = version;
            seenNanos = System.nanoTime();
        }
        if (!holder.isEmpty() && !holder.equals(identity) && System.nanoTime() - seenNanos < LIFETIME.toNanos()) {
            return false;
        }
        String now = MICRO_TIME.format(Instant.now());
        ObjectNode spec = lease.withObjectProperty("spec")
                .put("holderIdentity", identity)
                .put("leaseDurationSeconds", LIFETIME.toSeconds())
                .put("renewTime", now);
        if (!holder.equals(identity)) {
            spec.put("acquireTime", now);
        }
        return stored == null
                ? connection.create(collection, lease)
                : connection.replace(collection + "/" + NAME, lease);
    }

    /** So that another replica need not wait for it to expire. */
    public void release() throws IOException {
        ObjectNode lease = connection.find(collection + "/" + NAME);
        if (lease != null && lease.at("/spec/holderIdentity").asText("").equals(identity)) {
            lease.withObjectProperty("spec").remove("holderIdentity");
            connection.replace(collection + "/" + NAME, lease);
        }
    }

    private static ObjectNode fresh() {
        ObjectNode lease = Json.NODES
                .objectNode()
                .put("apiVersion", "coordination.k8s.io/v1")
                .put("kind", "Lease");
        lease.putObject("metadata").put("name", NAME);
        return lease;
    }
}
