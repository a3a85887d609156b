package io.schedlint.kube.pem;

/** A certificate or key cannot be obtained or used. The message is for the cluster administrator. */
public final class CertificateProblem extends RuntimeException {
    public CertificateProblem(String message) {
        super(message);
    }

    public CertificateProblem(String message, Throwable cause) {
        super(message, cause);
    }
}
