package io.schedlint.server.tls;

import io.schedlint.kube.api.Connection;
import java.util.function.Supplier;

/** Gives a starting server its certificates. Those in a Secret cannot be had before it has its connection. */
public interface CertificateSource {
    Certificates open(Supplier<Connection> cluster);
}
