package io.schedlint.webhook.tls;

import io.quarkus.arc.Unremovable;
import io.quarkus.tls.runtime.KeyStoreAndKeyCertOptions;
import io.quarkus.tls.runtime.KeyStoreProvider;
import io.smallrye.common.annotation.Identifier;
import io.vertx.core.Vertx;
import io.vertx.core.net.KeyCertOptions;
import jakarta.inject.Singleton;
import javax.net.ssl.X509KeyManager;

/** Hands Quarkus a key manager that is made before Quarkus starts. Its own reloading would load a mismatched pair. */
@Singleton
@Unremovable
@Identifier(QuarkusKeys.CONFIGURATION)
final class QuarkusKeys implements KeyStoreProvider {
    /** Named, because the default TLS configuration would turn the management port into HTTPS too. */
    static final String CONFIGURATION = "webhook";

    private static volatile X509KeyManager keys = new CurrentKeyManager();

    static void use(X509KeyManager manager) {
        keys = manager;
        System.setProperty("quarkus.http.tls-configuration-name", CONFIGURATION);
    }

    @Override
    public KeyStoreAndKeyCertOptions getKeyStore(Vertx vertx) {
        return new KeyStoreAndKeyCertOptions(null, KeyCertOptions.wrap(keys));
    }
}
