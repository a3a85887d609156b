package io.schedlint.server;

import io.schedlint.document.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where the server listens. A port of 0 is any free one.
 *
 * @param clientAuthority if given, only clients with a certificate that it signed may send reviews
 */
public record ListenAddresses(
        String host,
        int port,
        String managementHost,
        int managementPort,
        @Nullable Path clientAuthority) {

    /** Checks the ports and the client CA early, because Quarkus reports these errors late and with a stack trace. */
    void check() {
        if (port != 0 && port == managementPort) {
            throw new InputException("the webhook and management ports must differ, but both are " + port);
        }
        probe(host, port);
        probe(managementHost, managementPort);
        if (clientAuthority != null) {
            checkCertificates(clientAuthority);
        }
    }

    private static void probe(String address, int number) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(address, number));
        } catch (IOException | IllegalArgumentException e) {
            throw new InputException("cannot listen on " + address + ":" + number + ": " + e.getMessage());
        }
    }

    private static void checkCertificates(Path file) {
        try (InputStream pem = Files.newInputStream(file)) {
            if (CertificateFactory.getInstance("X.509")
                    .generateCertificates(pem)
                    .isEmpty()) {
                throw new InputException(file + " contains no certificate");
            }
        } catch (IOException e) {
            throw InputException.cannot("read " + file, e);
        } catch (CertificateException e) {
            throw new InputException(file + " contains no certificate in PEM form");
        }
    }

    Map<String, String> quarkusProperties() {
        Map<String, String> properties = new HashMap<>();
        properties.put("quarkus.http.host", host);
        properties.put("quarkus.http.ssl-port", String.valueOf(port));
        properties.put("quarkus.management.host", managementHost);
        properties.put("quarkus.management.port", String.valueOf(managementPort));
        if (clientAuthority != null) {
            // The value is a list, in which a comma would separate files.
            properties.put(
                    "quarkus.tls.webhook.trust-store.pem.certs",
                    clientAuthority.toAbsolutePath().toString().replace(",", "\\,"));
        }
        return properties;
    }
}
