package io.schedlint.server.tls;

import io.schedlint.kube.pem.CertificateProblem;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;

/** Makes CAs and serving certificates, each with a new P-256 key. */
final class Issuer {
    private static final Duration CLOCK_SKEW = Duration.ofHours(1);
    private static final SecureRandom RANDOM = new SecureRandom();

    private Issuer() {}

    static CertificateAndKey authority(Instant now, Duration lifetime) {
        // Two CAs overlap in a bundle, and verifiers tell them apart by name.
        X500Principal name = new X500Principal("CN=schedlint CA " + Long.toHexString(RANDOM.nextLong()));
        try {
            KeyPair keys = newKeys();
            X509v3CertificateBuilder builder = builder(name, name, keys, now, now.plus(lifetime))
                    .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
                    .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign));
            return new CertificateAndKey(List.of(sign(builder, keys.getPrivate())), keys.getPrivate());
        } catch (GeneralSecurityException | IOException | OperatorCreationException e) {
            throw new CertificateProblem("cannot make a CA: " + e.getMessage(), e);
        }
    }

    /** Issues a serving certificate, which never outlives its CA. */
    static CertificateAndKey serving(CertificateAndKey authority, List<String> names, Instant now, Duration lifetime) {
        Instant end = now.plus(lifetime).isBefore(authority.expiry()) ? now.plus(lifetime) : authority.expiry();
        try {
            KeyPair keys = newKeys();
            X509v3CertificateBuilder builder = builder(
                            authority.certificate().getSubjectX500Principal(),
                            new X500Principal("CN=schedlint"),
                            keys,
                            now,
                            end)
                    .addExtension(
                            Extension.subjectAlternativeName,
                            false,
                            new GeneralNames(generalNames(names).toArray(GeneralName[]::new)))
                    .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
                    .addExtension(
                            Extension.extendedKeyUsage, false, new ExtendedKeyUsage(KeyPurposeId.id_kp_serverAuth));
            return new CertificateAndKey(List.of(sign(builder, authority.key())), keys.getPrivate());
        } catch (GeneralSecurityException | IOException | OperatorCreationException e) {
            throw new CertificateProblem("cannot make a serving certificate: " + e.getMessage(), e);
        }
    }

    static boolean covers(X509Certificate certificate, List<String> names) {
        try {
            var extensions = new JcaX509CertificateHolder(certificate).getExtensions();
            GeneralNames present = GeneralNames.fromExtensions(extensions, Extension.subjectAlternativeName);
            return present != null && List.of(present.getNames()).containsAll(generalNames(names));
        } catch (GeneralSecurityException unreadable) {
            return false;
        }
    }

    private static List<GeneralName> generalNames(List<String> names) {
        return names.stream()
                .map(name ->
                        new GeneralName(IPAddress.isValid(name) ? GeneralName.iPAddress : GeneralName.dNSName, name))
                .toList();
    }

    private static KeyPair newKeys() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(new ECGenParameterSpec("secp256r1"));
        return generator.generateKeyPair();
    }

    private static X509v3CertificateBuilder builder(
            X500Principal issuer, X500Principal subject, KeyPair keys, Instant now, Instant end) {
        return new JcaX509v3CertificateBuilder(
                issuer,
                new BigInteger(127, RANDOM),
                Date.from(now.minus(CLOCK_SKEW)),
                Date.from(end),
                subject,
                keys.getPublic());
    }

    private static X509Certificate sign(X509v3CertificateBuilder builder, PrivateKey key)
            throws GeneralSecurityException, OperatorCreationException {
        return new JcaX509CertificateConverter()
                .getCertificate(builder.build(new JcaContentSignerBuilder("SHA256withECDSA").build(key)));
    }
}
