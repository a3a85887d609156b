package io.schedlint.testing;

import java.io.ByteArrayInputStream;
import java.net.http.HttpClient;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A CA and a certificate for loopback, made by the script that users run. */
public record Pki(Path authority, Path certificate, Path key) {
    /** Run on the same folder again, it keeps the CA and replaces the certificate and key. */
    public static Pki generate(Path folder) {
        Tools.require("openssl", "install the package openssl");
        Command.of("certs/generate.sh", folder).run().succeeded();
        return in(folder);
    }

    /** Generates them unless the folder has them already. */
    static synchronized Pki once(Path folder) {
        return Files.exists(folder) ? in(folder) : generate(folder);
    }

    private static Pki in(Path folder) {
        return new Pki(folder.resolve("ca.crt"), folder.resolve("tls.crt"), folder.resolve("tls.key"));
    }

    public HttpClient client() {
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .sslContext(trusting(Io.read(authority)))
                .build();
    }

    public static SSLContext trusting(String pem) {
        return Io.unchecked(() -> {
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate each : CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream(pem.getBytes(StandardCharsets.US_ASCII)))) {
                store.setCertificateEntry("ca" + store.size(), each);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        });
    }
}
