package io.schedlint.kube.pem;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.security.PrivateKey;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.util.io.pem.PemObject;

/** Certificates and keys as PEM text. */
public final class Pem {
    private Pem() {}

    /** Reads the certificates in the order written. There must be at least one. */
    public static List<X509Certificate> certificates(String pem) {
        List<X509Certificate> certificates = new ArrayList<>();
        try (PEMParser parser = parser(pem)) {
            for (Object block = parser.readObject(); block != null; block = parser.readObject()) {
                if (block instanceof X509CertificateHolder holder) {
                    certificates.add(new JcaX509CertificateConverter().getCertificate(holder));
                }
            }
        } catch (IOException | CertificateException | RuntimeException e) {
            throw new CertificateProblem("the certificate is incomplete or damaged", e);
        }
        if (certificates.isEmpty()) {
            throw new CertificateProblem("found no PEM certificate");
        }
        return List.copyOf(certificates);
    }

    /** PKCS#8, PKCS#1 or SEC1. */
    public static PrivateKey key(String pem) {
        try (PEMParser parser = parser(pem)) {
            for (Object block = parser.readObject(); block != null; block = parser.readObject()) {
                Object key = block instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : block;
                if (key instanceof PrivateKeyInfo info) {
                    return new JcaPEMKeyConverter().getPrivateKey(info);
                }
            }
        } catch (IOException | RuntimeException e) {
            throw new CertificateProblem("the key is incomplete or damaged", e);
        }
        throw new CertificateProblem("found no PEM private key without a passphrase");
    }

    private static PEMParser parser(String pem) {
        // The parser would skip a first block that follows a byte order mark.
        return new PEMParser(new StringReader(pem.replace("\uFEFF", "")));
    }

    public static String of(PrivateKey key) {
        return write(List.of(new PemObject("PRIVATE KEY", key.getEncoded())));
    }

    public static String of(List<X509Certificate> certificates) {
        return write(certificates);
    }

    private static String write(List<?> blocks) {
        StringWriter text = new StringWriter();
        try (JcaPEMWriter writer = new JcaPEMWriter(text)) {
            for (Object block : blocks) {
                writer.writeObject(block);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }
}
