package io.schedlint.server.tls;

import io.schedlint.kube.api.Connection;
import java.util.function.Supplier;

/** Gives a starting server its certificates. Those in a Secret can be read only once it has a cluster connection. */
public interface CertificateSource {
    Certificates open(Supplier<Connection> cluster);
}
