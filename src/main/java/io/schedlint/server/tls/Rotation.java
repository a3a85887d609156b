package io.schedlint.server.tls;

import io.schedlint.kube.pem.CertificateProblem;
import io.schedlint.kube.pem.Pem;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decides what the shared Secret holds next. A CA is replaced in three steps, so that whatever a replica serves is
 * trusted throughout: the new CA joins the bundle; the serving certificate moves to it; the old CA leaves the bundle.
 */
record Rotation(List<String> names, CertificateLifetimes timing) {
    /** Every trusted CA, the signing one first. */
    static final String BUNDLE = "ca.crt";

    static final String AUTHORITY_KEY = "ca.key";
    static final String CERTIFICATE = "tls.crt";
    static final String KEY = "tls.key";

    /** {@code settled}: these files have been in the Secret, and their bundle in caBundle, for the whole overlap. */
    Map<String, String> next(Map<String, String> files, Instant now, boolean settled) {
        List<X509Certificate> bundle = unexpiredBundle(files, now);
        CertificateAndKey serving = usable(files, CERTIFICATE, KEY, now);
        if (serving != null
                && (!Issuer.covers(serving.certificate(), names)
                        || bundle.stream().noneMatch(serving::isSignedBy))) {
            serving = null;
        }

        CertificateAndKey authority = usable(files, BUNDLE, AUTHORITY_KEY, now);
        boolean mayStep = settled;
        if (authority == null || isDue(authority, timing.authority(), now)) {
            authority = Issuer.authority(now, timing.authority());
            bundle.add(0, authority.certificate());
            mayStep = false;
        }

        if (serving == null
                || (serving.isSignedBy(authority.certificate()) ? isDue(serving, timing.serving(), now) : mayStep)) {
            serving = Issuer.serving(authority, names, now, timing.serving());
        } else if (mayStep) {
            bundle = List.of(authority.certificate());
        }
        return Map.of(
                BUNDLE,
                Pem.of(bundle),
                AUTHORITY_KEY,
                Pem.of(authority.key()),
                CERTIFICATE,
                Pem.of(serving.chain()),
                KEY,
                Pem.of(serving.key()));
    }

    static ServedCertificate served(Map<String, String> files, Instant now) {
        return new ServedCertificate(
                CertificateAndKey.parse(files.getOrDefault(CERTIFICATE, ""), files.getOrDefault(KEY, ""), now),
                unexpiredBundle(files, now));
    }

    private static boolean isDue(CertificateAndKey identity, Duration lifetime, Instant now) {
        return now.plus(lifetime.dividedBy(3)).isAfter(identity.expiry());
    }

    private static List<X509Certificate> unexpiredBundle(Map<String, String> files, Instant now) {
        try {
            List<X509Certificate> bundle = new ArrayList<>(Pem.certificates(files.getOrDefault(BUNDLE, "")));
            bundle.removeIf(authority -> !CertificateAndKey.expiry(authority).isAfter(now));
            return bundle;
        } catch (CertificateProblem toBeReplaced) {
            return new ArrayList<>();
        }
    }

    private static @Nullable CertificateAndKey usable(
            Map<String, String> files, String certificate, String key, Instant now) {
        try {
            return CertificateAndKey.parse(files.getOrDefault(certificate, ""), files.getOrDefault(key, ""), now);
        } catch (CertificateProblem toBeReplaced) {
            return null;
        }
    }
}
