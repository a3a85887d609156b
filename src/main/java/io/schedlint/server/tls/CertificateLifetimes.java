package io.schedlint.server.tls;

import java.time.Duration;

/**
 * How long self-managed certificates last. Each is renewed when a third of its lifetime is left. The overlap is the
 * time that every API server and replica gets to pick up one step of a rotation before the next.
 */
record CertificateLifetimes(Duration authority, Duration serving, Duration overlap, Duration poll) {
    static final CertificateLifetimes STANDARD = new CertificateLifetimes(
            Duration.ofDays(3 * 365), Duration.ofDays(90), Duration.ofMinutes(10), Duration.ofSeconds(10));
}
