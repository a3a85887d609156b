package io.schedlint.kube.reports;

import io.fabric8.kubernetes.client.extended.leaderelection.LeaderCallbacks;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElectionConfig;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElectionConfigBuilder;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.api.DaemonThreads;
import java.time.Duration;
import java.util.function.Consumer;

/** Leader election for the replica that writes reports. fabric8 acquires and renews the Lease on its own threads. */
public final class AuditLease implements AutoCloseable {
    private static final String NAME = "schedlint-audit";
    private static final Duration RELEASE_TIMEOUT = Duration.ofSeconds(2);

    private final Thread candidate;
    private volatile boolean held;

    /** @param taken runs each time this replica becomes the holder, and must not block */
    public AuditLease(
            Connection connection, String namespace, String identity, Runnable taken, Consumer<String> problems) {
        Runnable won = () -> {
            held = true;
            taken.run();
        };
        // The times are those of Kubernetes' own controllers.
        LeaderElectionConfig election = new LeaderElectionConfigBuilder()
                .withName(NAME)
                .withLock(new LeaseLock(connection, namespace, NAME, identity, problems))
                .withLeaseDuration(Duration.ofSeconds(15))
                .withRenewDeadline(Duration.ofSeconds(10))
                .withRetryPeriod(Duration.ofSeconds(2))
                .withReleaseOnCancel()
                .withLeaderCallbacks(new LeaderCallbacks(won, () -> held = false, holder -> {}))
                .build();
        candidate = DaemonThreads.named("lease").newThread(() -> {
            // An elector ends when it loses the Lease.
            while (!Thread.currentThread().isInterrupted()) {
                connection.elector(election).run();
            }
        });
    }

    public void start() {
        candidate.start();
    }

    public boolean isHeld() {
        return held;
    }

    /** Releases the Lease, so that another replica need not wait for it to expire. */
    @Override
    public void close() {
        candidate.interrupt();
        try {
            candidate.join(RELEASE_TIMEOUT.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
