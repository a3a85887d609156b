package io.schedlint.server.tls;

import io.schedlint.kube.pem.CertificateProblem;
import io.schedlint.kube.tls.ClusterCertificateStore;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.function.Supplier;

/** Rotates the certificates in a Secret that all replicas share. The first write wins, and the others adopt it. */
final class SecretSource implements Supplier<ServedCertificate> {
    private static final int ATTEMPTS = 10;

    private final ClusterCertificateStore store;
    private final Rotation rotation;
    private Map<String, String> known = Map.of();
    private Instant unchangedSince = Instant.MAX;

    SecretSource(ClusterCertificateStore store, Rotation rotation) {
        this.store = store;
        this.rotation = rotation;
    }

    @Override
    public ServedCertificate get() {
        try {
            for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
                Instant now = Instant.now();
                if (reconcile(store.read(), now)) {
                    return Rotation.served(known, now);
                }
            }
        } catch (IOException e) {
            throw new CertificateProblem(
                    "cannot keep certificates in " + store + ": " + PathToken.redact(store.explain(e)), e);
        } catch (RuntimeException e) {
            throw new CertificateProblem("cannot keep certificates in " + store + ": " + e.getMessage(), e);
        }
        throw new CertificateProblem("something else keeps changing " + store + " or the webhook configuration");
    }

    private boolean reconcile(ClusterCertificateStore.Reading reading, Instant now) throws IOException {
        Map<String, String> stored = reading.files();
        boolean settled = holds(stored, known)
                && reading.configuration().trusts(bundle(stored))
                && unchangedSince.isBefore(now.minus(rotation.timing().overlap()));
        Map<String, String> next = rotation.next(stored.isEmpty() ? remains(reading) : stored, now, settled);

        if (!holds(stored, next) && !reading.writeFiles(next)) {
            return false;
        }
        boolean trusted = reading.configuration().trusts(bundle(next));
        if (!trusted || !next.equals(known)) {
            unchangedSince = now;
        }
        known = next;
        return trusted || reading.configuration().writeBundle(bundle(next));
    }

    /**
     * Recovers from a Secret that was deleted, or emptied by a forced apply. Restoring what this replica serves breaks
     * no handshake. A new replica has nothing to restore, so it keeps the others' CA trusted until they switch.
     */
    private Map<String, String> remains(ClusterCertificateStore.Reading reading) {
        return known.isEmpty() ? Map.of(Rotation.BUNDLE, reading.configuration().bundle()) : known;
    }

    private static boolean holds(Map<String, String> stored, Map<String, String> files) {
        return stored.entrySet().containsAll(files.entrySet());
    }

    private static String bundle(Map<String, String> files) {
        return files.getOrDefault(Rotation.BUNDLE, "");
    }
}
