package io.schedlint.server.tls;

import io.schedlint.kube.pem.CertificateProblem;
import io.schedlint.kube.pem.Pem;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;

/** A certificate, the rest of the chain from its file, and a private key that is verified to match it. */
record CertificateAndKey(List<X509Certificate> chain, PrivateKey key) {
    CertificateAndKey {
        if (!belongTogether(chain.get(0), key)) {
            throw new CertificateProblem("the key does not belong to the certificate");
        }
    }

    static CertificateAndKey parse(String certificates, String key, Instant now) {
        CertificateAndKey identity = new CertificateAndKey(Pem.certificates(certificates), Pem.key(key));
        if (!identity.expiry().isAfter(now)) {
            throw new CertificateProblem("the certificate expired at " + identity.expiry());
        }
        return identity;
    }

    X509Certificate certificate() {
        return chain.get(0);
    }

    Instant expiry() {
        return expiry(certificate());
    }

    static Instant expiry(X509Certificate certificate) {
        return certificate.getNotAfter().toInstant();
    }

    boolean isSignedBy(X509Certificate authority) {
        try {
            chain.get(chain.size() - 1).verify(authority.getPublicKey());
            return true;
        } catch (GeneralSecurityException another) {
            return false;
        }
    }

    private static boolean belongTogether(X509Certificate certificate, PrivateKey key) {
        String algorithm = switch (key.getAlgorithm()) {
            case "RSA" -> "SHA256withRSA";
            case "EC" -> "SHA256withECDSA";
            default -> key.getAlgorithm();
        };
        try {
            Signature signature = Signature.getInstance(algorithm);
            signature.initSign(key);
            signature.update(certificate.getSignature());
            byte[] signed = signature.sign();
            signature.initVerify(certificate.getPublicKey());
            signature.update(certificate.getSignature());
            return signature.verify(signed);
        } catch (GeneralSecurityException mismatch) {
            return false;
        }
    }

    /** Leaves the key out. */
    @Override
    public String toString() {
        return "certificate " + certificate().getSerialNumber().toString(16) + ", valid until " + expiry();
    }
}
