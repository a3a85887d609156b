package io.schedlint.server.tls;

import io.schedlint.kube.api.Connection;
import io.schedlint.kube.api.DaemonThreads;
import io.schedlint.kube.pem.CertificateProblem;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Waits for the certificate that the server needs to start. In a pod that is short of cpu the first API calls time out,
 * and a restart would be just as slow, so it retries. If the API server refuses, the server exits.
 */
final class FirstCertificate {
    private static final int MOST_DOUBLINGS = 4;

    private FirstCertificate() {}

    static ServedCertificate await(Supplier<ServedCertificate> source, Duration firstPause, Consumer<String> problems) {
        // Quarkus would hold a SIGTERM back until it has started.
        Thread stop = new Thread(Thread.currentThread()::interrupt);
        Runtime.getRuntime().addShutdownHook(stop);
        try {
            return retry(source, firstPause, problems);
        } finally {
            try {
                Runtime.getRuntime().removeShutdownHook(stop);
            } catch (IllegalStateException shuttingDown) {
                // The hook has run.
            }
        }
    }

    private static ServedCertificate retry(
            Supplier<ServedCertificate> source, Duration firstPause, Consumer<String> problems) {
        for (int failures = 0; ; failures++) {
            try {
                return source.get();
            } catch (CertificateProblem e) {
                // This clears the interrupt flag, or Quarkus would fail to close what it has opened.
                if (Thread.interrupted()) {
                    throw new CertificateProblem("the server was stopped before it had a certificate");
                }
                if (!(e.getCause() instanceof IOException failure && Connection.isTemporary(failure))) {
                    throw e;
                }
                Duration pause = firstPause.multipliedBy(1L << Math.min(failures, MOST_DOUBLINGS));
                problems.accept(e.getMessage() + "; trying again in " + pause.toSeconds() + " s");
                DaemonThreads.pause(pause);
            }
        }
    }
}
