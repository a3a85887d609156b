package io.schedlint.kube.access;

import io.schedlint.document.InputException;
import io.schedlint.kube.pem.CertificateProblem;
import io.schedlint.kube.pem.Pem;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A token, password or client certificate, and the time at which it must be fetched again.
 *
 * @param authorization the value of the Authorization header; empty for none
 * @param chain the client certificate; empty for none
 */
public record Credential(
        String authorization,
        List<X509Certificate> chain,
        @Nullable PrivateKey key,
        Instant expiry) {

    static Credential of(String authorization, String certificate, String key, Instant expiry) {
        // The HTTP client's own error message would quote the token.
        if (!authorization.matches("[ -~]*")) {
            throw new InputException("the token has a line break or a character outside ASCII");
        }
        if (certificate.isEmpty()) {
            return new Credential(authorization, List.of(), null, expiry);
        }
        try {
            return new Credential(authorization, Pem.certificates(certificate), Pem.key(key), expiry);
        } catch (CertificateProblem e) {
            throw new InputException("cannot use the client certificate: " + e.getMessage());
        }
    }

    static String bearer(String token) {
        return token.isBlank() ? "" : "Bearer " + token.strip();
    }

    /** Leaves the secrets out. */
    @Override
    public String toString() {
        return "a credential until " + expiry;
    }
}
