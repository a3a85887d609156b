package io.schedlint.server.tls;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.pem.CertificateProblem;
import io.schedlint.kube.pem.Pem;
import io.schedlint.kube.tls.ClusterCertificateStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.X509KeyManager;
import org.jboss.logging.Logger;

/** Keeps the serving certificate current. A valid certificate and key are only ever replaced by another valid pair. */
public final class Certificates implements CertificateSource, AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Certificates.class);
    private static final Duration FIRST_RETRY = Duration.ofSeconds(1);

    private final Supplier<ServedCertificate> source;
    private final CurrentKeyManager keys = new CurrentKeyManager();
    private final Poller poller;
    private volatile ServedCertificate served;

    Certificates(Supplier<ServedCertificate> source, Duration poll) {
        this(source.get(), source, poll);
    }

    private Certificates(ServedCertificate first, Supplier<ServedCertificate> source, Duration poll) {
        this.source = source;
        served = first;
        keys.serve(served.identity());
        poller = new Poller("certificates", this::load, this::report);
        poller.start(poll, poll);
    }

    /** Throws {@link CertificateProblem} unless the files hold a good pair now. */
    public static Certificates fromFiles(Path certificate, Path key) {
        return new Certificates(new FileSource(certificate, key), CertificateLifetimes.STANDARD.poll());
    }

    /** Waits while the API server is unreachable. Throws {@link CertificateProblem} if it refuses the request. */
    public static Certificates selfManaged(ClusterCertificateStore store, List<String> names) {
        return selfManaged(store, names, CertificateLifetimes.STANDARD);
    }

    static Certificates selfManaged(ClusterCertificateStore store, List<String> names, CertificateLifetimes timing) {
        SecretSource source = new SecretSource(store, new Rotation(List.copyOf(names), timing));
        return new Certificates(FirstCertificate.await(source, FIRST_RETRY, LOG::warn), source, timing.poll());
    }

    /** Writes a pair for 127.0.0.1 and localhost that lasts a day. The certificate's file ends with its CA. */
    public static void writeLoopbackPair(Path certificate, Path key) throws IOException {
        Instant now = Instant.now();
        CertificateAndKey authority = Issuer.authority(now, Duration.ofDays(1));
        CertificateAndKey serving =
                Issuer.serving(authority, List.of("127.0.0.1", "localhost"), now, Duration.ofDays(1));
        Files.writeString(certificate, Pem.of(List.of(serving.certificate(), authority.certificate())));
        Files.writeString(key, Pem.of(serving.key()));
    }

    @Override
    public Certificates open(Supplier<Connection> unused) {
        return this;
    }

    public void bindTo(MeterRegistry registry) {
        gauge(registry, "serving", () -> Optional.of(served.identity().expiry()));
        if (served.authorityExpiry().isPresent()) {
            gauge(registry, "ca", () -> served.authorityExpiry());
        }
    }

    private static void gauge(MeterRegistry registry, String certificate, Supplier<Optional<Instant>> expiry) {
        Gauge.builder(
                        "schedlint.certificate.expiry.timestamp",
                        () -> expiry.get()
                                .map(end -> (double) end.getEpochSecond())
                                .orElse(Double.NaN))
                .description("When the certificate in use expires")
                .baseUnit("seconds")
                .tag("certificate", certificate)
                .register(registry);
    }

    X509KeyManager keyManager() {
        return keys;
    }

    void refresh() {
        poller.run();
    }

    private void load() {
        ServedCertificate next = source.get();
        if (!next.identity().chain().equals(served.identity().chain())) {
            keys.serve(next.identity());
            LOG.infof("Now serving %s", next.identity());
        }
        served = next;
    }

    private void report(String problem) {
        LOG.warnf("Still serving %s: %s", served.identity(), problem);
    }

    @Override
    public void close() {
        poller.close();
    }
}
