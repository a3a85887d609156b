package io.schedlint.server.tls;

import io.quarkus.arc.Unremovable;
import io.quarkus.tls.runtime.KeyStoreAndKeyCertOptions;
import io.quarkus.tls.runtime.KeyStoreProvider;
import io.smallrye.common.annotation.Identifier;
import io.vertx.core.Vertx;
import io.vertx.core.net.KeyCertOptions;
import jakarta.inject.Singleton;

/** Gives Quarkus schedlint's key manager. Quarkus's own reloading could load a mismatched certificate and key. */
@Singleton
@Unremovable
@Identifier(QuarkusKeys.CONFIGURATION)
final class QuarkusKeys implements KeyStoreProvider {
    /** As in application.properties. */
    static final String CONFIGURATION = "webhook";

    private final Certificates certificates;

    QuarkusKeys(Certificates certificates) {
        this.certificates = certificates;
    }

    @Override
    public KeyStoreAndKeyCertOptions getKeyStore(Vertx vertx) {
        return new KeyStoreAndKeyCertOptions(null, KeyCertOptions.wrap(certificates.keyManager()));
    }
}
