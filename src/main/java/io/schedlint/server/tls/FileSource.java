package io.schedlint.server.tls;

import io.schedlint.kube.pem.CertificateProblem;
import io.schedlint.kube.pem.Pem;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;

/** Reads the certificate and key from files that something else renews. */
record FileSource(Path certificate, Path key) implements Supplier<ServedCertificate> {
    @Override
    public ServedCertificate get() {
        try {
            CertificateAndKey identity = CertificateAndKey.parse(read(certificate), read(key), Instant.now());
            return new ServedCertificate(identity, authorities(identity));
        } catch (CertificateProblem e) {
            throw new CertificateProblem(
                    "cannot use the certificate " + certificate + " with the key " + key + ": " + e.getMessage(), e);
        }
    }

    /** Only for the expiry metric. cert-manager puts the CA beside the certificate. */
    private List<X509Certificate> authorities(CertificateAndKey identity) {
        try {
            return Pem.certificates(read(certificate.resolveSibling("ca.crt")));
        } catch (CertificateProblem absent) {
            return identity.chain();
        }
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new CertificateProblem(file + (Files.exists(file) ? " cannot be read" : " does not exist"), e);
        }
    }
}
