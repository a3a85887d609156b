package io.schedlint.server.tls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.schedlint.kube.pem.CertificateProblem;
import io.schedlint.kube.pem.Pem;
import io.schedlint.testing.Command;
import io.schedlint.testing.Io;
import io.schedlint.testing.Pki;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CertificateFilesTest {
    @TempDir
    Path folder;

    private Pki pki;

    @BeforeEach
    void generate() {
        pki = Pki.generate(folder.resolve("first"));
    }

    @Test
    void theOldPairStaysUntilBothNewFilesAreWhole() {
        X509Certificate old = first(pki.certificate());
        Pki renewed = Pki.generate(folder.resolve("second"));
        try (Certificates certificates = Certificates.fromFiles(pki.certificate(), pki.key())) {
            Io.write(pki.certificate(), Io.read(renewed.certificate()).substring(0, 200));
            assertThat(servedAfterRefresh(certificates))
                    .as("half a certificate")
                    .isEqualTo(old);

            Io.write(pki.certificate(), Io.read(renewed.certificate()));
            assertThat(servedAfterRefresh(certificates))
                    .as("the new certificate beside the old key")
                    .isEqualTo(old);

            Io.write(pki.key(), "");
            assertThat(servedAfterRefresh(certificates)).as("an empty key").isEqualTo(old);

            Io.write(pki.key(), Io.read(renewed.key()));
            assertThat(servedAfterRefresh(certificates)).isEqualTo(first(renewed.certificate()));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "RSA, genrsa 2048",
        "RSA, genrsa -traditional 2048",
        "EC, ecparam -genkey -name secp384r1",
        "EdDSA, genpkey -algorithm ed25519"
    })
    void readsKeysAsOpensslWritesThem(String type, String generate) {
        Io.write(
                pki.key(),
                Command.of("openssl")
                        .with((Object[]) generate.split(" "))
                        .run()
                        .succeeded()
                        .out());
        Command.of("openssl", "req", "-x509", "-subj", "/CN=test", "-key", pki.key(), "-out", pki.certificate())
                .run()
                .succeeded();

        try (Certificates certificates = Certificates.fromFiles(pki.certificate(), pki.key())) {
            assertThat(certificates.keyManager().chooseServerAlias(type, null, null))
                    .isNotNull();
        }
    }

    @Test
    void readsOneFileWithBothAsNotepadSavesIt() {
        Path both = Io.write(
                folder.resolve("both.pem"),
                "\uFEFF" + (Io.read(pki.key()) + Io.read(pki.certificate())).replace("\n", "\r\n"));

        try (Certificates certificates = Certificates.fromFiles(both, both)) {
            assertThat(servedAfterRefresh(certificates)).isEqualTo(first(pki.certificate()));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "tls.crt, ca.key, the key does not belong to the certificate",
        "tls.key, tls.crt, found no PEM certificate",
        "tls.crt, tls.crt, found no PEM private key",
        "tls.crt, absent.key, absent.key does not exist",
        "tls.crt, ., cannot be read"
    })
    void refusesToStartWithoutAGoodPair(String certificate, String key, String message) {
        assertThatThrownBy(() -> Certificates.fromFiles(
                        pki.key().resolveSibling(certificate), pki.key().resolveSibling(key)))
                .isInstanceOf(CertificateProblem.class)
                .hasMessageContaining(message);
    }

    @Test
    void refusesAnExpiredCertificate() {
        CertificateAndKey expired = Issuer.authority(Instant.parse("2020-01-01T00:00:00Z"), Duration.ofDays(1));
        Io.write(pki.certificate(), Pem.of(expired.chain()));
        Io.write(pki.key(), Pem.of(expired.key()));

        assertThatThrownBy(() -> Certificates.fromFiles(pki.certificate(), pki.key()))
                .hasMessageEndingWith("the certificate expired at 2020-01-02T00:00:00Z");
    }

    @ParameterizedTest
    @CsvSource({"serving, tls.crt", "ca, ca.crt"})
    void aGaugeGivesEachExpiry(String label, String file) {
        SimpleMeterRegistry registry = new SimpleMeterRegistry();
        try (Certificates certificates = Certificates.fromFiles(pki.certificate(), pki.key())) {
            certificates.bindTo(registry);

            assertThat((long) registry.get("schedlint.certificate.expiry.timestamp")
                            .tag("certificate", label)
                            .gauge()
                            .value())
                    .isEqualTo(CertificateAndKey.expiry(first(pki.key().resolveSibling(file)))
                            .getEpochSecond());
        }
    }

    private static X509Certificate servedAfterRefresh(Certificates certificates) {
        certificates.refresh();
        return certificates.keyManager()
                .getCertificateChain(certificates.keyManager().chooseServerAlias("EC", null, null))[0];
    }

    private static X509Certificate first(Path file) {
        return Pem.certificates(Io.read(file)).get(0);
    }
}
