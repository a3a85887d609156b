package io.schedlint.kube.reports;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.extended.leaderelection.resourcelock.LeaderElectionRecord;
import io.fabric8.kubernetes.client.extended.leaderelection.resourcelock.Lock;
import io.schedlint.document.json.Json;
import io.schedlint.kube.api.Connection;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A Lease as the elector reads and writes it. fabric8's own lock fails on the empty Lease that the chart creates, leaves
 * the holder's name in one that it releases, and needs the replicas' clocks to agree.
 */
final class LeaseLock implements Lock {
    private static final DateTimeFormatter MICRO_TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss.SSSSSSX", Locale.ROOT);

    private final Connection connection;
    private final String collection;
    private final String name;
    private final String identity;
    private final Consumer<String> problems;
    private @Nullable ObjectNode seen;
    private ZonedDateTime changedAt = ZonedDateTime.now(ZoneOffset.UTC);

    LeaseLock(Connection connection, String namespace, String name, String identity, Consumer<String> problems) {
        this.connection = connection;
        collection = "/apis/coordination.k8s.io/v1/namespaces/" + namespace + "/leases";
        this.name = name;
        this.identity = identity;
        this.problems = problems;
    }

    /** Reports as the renew time the moment when this replica saw the Lease change, by its own clock. */
    @Override
    public synchronized @Nullable LeaderElectionRecord get(KubernetesClient unused) {
        try {
            ObjectNode lease = connection.find(collection + "/" + name);
            if (lease != null && !lease.equals(seen)) {
                changedAt = ZonedDateTime.now(ZoneOffset.UTC);
            }
            seen = lease;
            return lease == null ? null : record(lease.path("spec"));
        } catch (IOException | RuntimeException e) {
            throw failure(e);
        }
    }

    private LeaderElectionRecord record(JsonNode spec) {
        return new LeaderElectionRecord(
                spec.path("holderIdentity").asText(""),
                Duration.ofSeconds(spec.path("leaseDurationSeconds").asLong()),
                spec.hasNonNull("acquireTime")
                        ? ZonedDateTime.parse(spec.path("acquireTime").asText())
                        : changedAt,
                changedAt,
                spec.path("leaseTransitions").asInt());
    }

    @Override
    public void create(KubernetesClient unused, LeaderElectionRecord record) {
        update(unused, record);
    }

    @Override
    public synchronized void update(KubernetesClient unused, LeaderElectionRecord record) {
        ObjectNode lease = seen == null ? Json.NODES.objectNode() : seen.deepCopy();
        lease.withObjectProperty("metadata").put("name", name);
        lease.withObjectProperty("spec")
                .put("holderIdentity", record.getHolderIdentity())
                .put("leaseDurationSeconds", record.getLeaseDuration().toSeconds())
                .put("acquireTime", MICRO_TIME.format(record.getAcquireTime()))
                .put("renewTime", MICRO_TIME.format(record.getRenewTime()))
                .put("leaseTransitions", record.getLeaderTransitions());
        boolean written;
        try {
            written = seen == null
                    ? connection.create(collection, lease)
                    : connection.replace(collection + "/" + name, lease);
        } catch (IOException | RuntimeException e) {
            throw failure(e);
        }
        if (!written) {
            throw new KubernetesClientException("another replica wrote the Lease first");
        }
    }

    /** The elector tries again after this kind of exception only. */
    private KubernetesClientException failure(Exception cause) {
        problems.accept(String.valueOf(cause.getMessage()));
        return new KubernetesClientException(describe(), cause);
    }

    @Override
    public String identity() {
        return identity;
    }

    @Override
    public String describe() {
        return "Lease " + name;
    }
}
