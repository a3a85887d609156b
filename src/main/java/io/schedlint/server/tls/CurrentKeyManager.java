package io.schedlint.server.tls;

import java.net.Socket;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedKeyManager;
import org.jspecify.annotations.Nullable;

/**
 * Gives each TLS handshake the newest certificate. A handshake asks for an alias, a key and a chain in turn, so each
 * certificate has its own alias, and the previous one is kept for handshakes in progress.
 */
final class CurrentKeyManager extends X509ExtendedKeyManager {
    private final Map<String, CertificateAndKey> byAlias = new ConcurrentHashMap<>();
    private volatile int generation;

    synchronized void serve(CertificateAndKey identity) {
        int next = generation + 1;
        byAlias.put(Integer.toString(next), identity);
        generation = next;
        byAlias.remove(Integer.toString(next - 2));
    }

    @Override
    public @Nullable String chooseServerAlias(String keyType, Principal @Nullable [] issuers, @Nullable Socket socket) {
        String alias = Integer.toString(generation);
        PrivateKey key = getPrivateKey(alias);
        return key != null && key.getAlgorithm().equals(keyType) ? alias : null;
    }

    @Override
    public @Nullable String chooseEngineServerAlias(String keyType, Principal @Nullable [] issuers, SSLEngine engine) {
        return chooseServerAlias(keyType, issuers, null);
    }

    @Override
    public String @Nullable [] getServerAliases(String keyType, Principal @Nullable [] issuers) {
        String alias = chooseServerAlias(keyType, issuers, null);
        return alias == null ? null : new String[] {alias};
    }

    @Override
    public X509Certificate @Nullable [] getCertificateChain(String alias) {
        CertificateAndKey identity = byAlias.get(alias);
        return identity == null ? null : identity.chain().toArray(X509Certificate[]::new);
    }

    @Override
    public @Nullable PrivateKey getPrivateKey(String alias) {
        CertificateAndKey identity = byAlias.get(alias);
        return identity == null ? null : identity.key();
    }

    @Override
    public String @Nullable [] getClientAliases(String keyType, Principal @Nullable [] issuers) {
        return null;
    }

    @Override
    public @Nullable String chooseClientAlias(String[] keyTypes, Principal @Nullable [] issuers, Socket socket) {
        return null;
    }
}
