package io.schedlint.webhook.tls;

/** There is no certificate to serve. The message is for the operator. */
public final class CertificateProblem extends RuntimeException {
    CertificateProblem(String message) {
        super(message);
    }

    CertificateProblem(String message, Throwable cause) {
        super(message, cause);
    }
}
