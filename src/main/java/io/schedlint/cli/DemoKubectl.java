package io.schedlint.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.json.Json;
import io.schedlint.model.Kind;
import io.schedlint.report.Palette;
import io.schedlint.server.Samples.Sample;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.Locale;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;

/** Stands in for kubectl and the API server: sends a manifest to the webhook, and prints the reply as kubectl would. */
final class DemoKubectl {
    private final URI webhook;
    private final SSLSocketFactory sockets;
    private final PrintWriter out;
    private final Palette palette;

    DemoKubectl(URI webhook, Path certificate, PrintWriter out, Palette palette) {
        this.webhook = webhook;
        this.sockets = trusting(certificate);
        this.out = out;
        this.palette = palette;
    }

    void apply(Sample sample) {
        String file = sample.name() + ".yaml";
        out.println(palette.bold("$ kubectl apply -n " + sample.namespace() + " -f " + file));
        JsonNode response = post(sample.review()).path("response");
        for (JsonNode warning : response.path("warnings")) {
            out.println(palette.yellow("Warning:") + " " + warning.asText());
        }
        if (response.path("allowed").asBoolean()) {
            Kind kind = sample.kind();
            String group = kind.group().isEmpty() ? "" : "." + kind.group();
            out.println(kind.title().toLowerCase(Locale.ROOT) + group + "/" + sample.name() + " created");
        } else {
            JsonNode status = response.path("status");
            out.printf(
                    "%s error when creating \"%s\": admission webhook \"workloads.schedlint.io\" denied the request: %s%n",
                    palette.red("Error from server (" + status.path("reason").asText() + "):"),
                    file,
                    status.path("message").asText());
        }
    }

    private JsonNode post(byte[] review) {
        try {
            HttpsURLConnection call = (HttpsURLConnection) webhook.toURL().openConnection(Proxy.NO_PROXY);
            call.setSSLSocketFactory(sockets);
            call.setRequestProperty("Content-Type", "application/json");
            call.setRequestProperty("Accept", "application/json");
            call.setDoOutput(true);
            call.getOutputStream().write(review);
            try (InputStream reply = call.getInputStream()) {
                return Json.read(reply.readAllBytes());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static SSLSocketFactory trusting(Path certificate) {
        try (InputStream pem = Files.newInputStream(certificate)) {
            KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
            trusted.load(null, null);
            trusted.setCertificateEntry(
                    "webhook", CertificateFactory.getInstance("X.509").generateCertificate(pem));
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(trusted);
            SSLContext tls = SSLContext.getInstance("TLS");
            tls.init(null, trust.getTrustManagers(), null);
            return tls.getSocketFactory();
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException("cannot trust the demo's certificate", e);
        }
    }
}
