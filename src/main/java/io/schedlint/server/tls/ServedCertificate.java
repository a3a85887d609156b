package io.schedlint.server.tls;

import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The certificate that handshakes use now, and the CAs known to its source. */
record ServedCertificate(CertificateAndKey identity, List<X509Certificate> authorities) {
    Optional<Instant> authorityExpiry() {
        return authorities.stream()
                .filter(identity::isSignedBy)
                .map(CertificateAndKey::expiry)
                .max(Instant::compareTo);
    }
}
