package io.schedlint.kube.reports;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.kube.api.Connection;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.OwnChart;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Candidates with the chart's rights, on a real API server. */
class AuditLeaseIT {
    private static final String LEASE = "/apis/coordination.k8s.io/v1/namespaces/schedlint/leases/schedlint-audit";

    private final ControlPlane plane = ControlPlane.shared();
    private final List<AuditLease> candidates = new ArrayList<>();
    private final List<String> problems = new CopyOnWriteArrayList<>();
    private Connection connection;

    @BeforeEach
    void install() {
        OwnChart.installRights(plane);
        connection = Connection.open(plane.kubeconfigOf(OwnChart.NAME, OwnChart.NAME), null);
    }

    @AfterEach
    void uninstall() {
        candidates.forEach(AuditLease::close);
        connection.close();
    }

    @Test
    void theChartsEmptyLeaseIsTakenRenewedAndReleased() {
        JsonNode labels = plane.get(LEASE).at("/metadata/labels");
        AuditLease lease = candidate(OwnChart.NAME);
        Io.await("the Lease to be taken").until(lease::isHeld);
        JsonNode taken = spec();

        Io.await("a renewal").until(() -> !spec().path("renewTime").equals(taken.path("renewTime")));
        assertThat(spec().path("acquireTime")).isEqualTo(taken.path("acquireTime"));

        lease.close();
        Io.await("the release").until(() -> !spec().has("holderIdentity") && !lease.isHeld());
        assertThat(plane.get(LEASE).at("/metadata/labels")).isNotEmpty().isEqualTo(labels);
        assertThat(problems).isEmpty();
    }

    @Test
    void aMissingLeaseIsCreated() {
        plane.call("DELETE", LEASE, null);

        Io.await("the Lease to be taken").until(candidate(OwnChart.NAME)::isHeld);
        assertThat(spec().path("holderIdentity").asText()).isEqualTo("me");
    }

    @Test
    void anotherHolderIsRespectedWhateverItsClockSaysUntilItFallsSilent() {
        AuditLease lease = candidate(OwnChart.NAME);
        Io.await("the Lease to be taken").until(lease::isHeld);

        giveToAnother(3600);
        Io.await("the loss to be noticed").until(() -> !lease.isHeld());
        Io.await("the other to keep it")
                .during(Duration.ofSeconds(5))
                .until(() -> spec().path("holderIdentity").asText().equals("other"));

        giveToAnother(1);
        Io.await("the Lease to be taken again").until(lease::isHeld);
    }

    @Test
    void aRefusalIsTold() {
        AuditLease lease = candidate("default");

        Io.await("a complaint").until(() -> !problems.isEmpty());
        assertThat(problems.get(0)).contains("forbidden");
        assertThat(lease.isHeld()).isFalse();
    }

    private AuditLease candidate(String namespace) {
        AuditLease lease = new AuditLease(connection, namespace, "me", () -> {}, problems::add);
        candidates.add(lease);
        lease.start();
        return lease;
    }

    private void giveToAnother(int seconds) {
        plane.call("PATCH", LEASE, """
                {"spec": {"holderIdentity": "other", "leaseDurationSeconds": %d, "renewTime": "2001-01-01T00:00:00.000000Z"}}
                """.formatted(seconds));
    }

    private JsonNode spec() {
        return plane.get(LEASE).path("spec");
    }
}
