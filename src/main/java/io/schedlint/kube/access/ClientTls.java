package io.schedlint.kube.access;

import io.fabric8.kubernetes.client.internal.SSLUtils;
import io.schedlint.document.InputException;
import io.schedlint.kube.pem.CertificateProblem;
import io.schedlint.kube.pem.Pem;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;

/** Builds the TLS context from the trusted certificate authorities and the client certificate. */
final class ClientTls {
    private static final char[] NO_PASSWORD = {};

    private ClientTls() {}

    static SSLContext context(KubeconfigEntry cluster, Credential credential) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys(credential), trust(cluster), null);
            String name = cluster.text("tls-server-name");
            return name.isEmpty() ? context : new NamedServerContext(context, name);
        } catch (CertificateProblem e) {
            throw new InputException("cannot use the cluster's certificate-authority: " + e.getMessage());
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw new InputException("cannot use the kubeconfig's TLS settings: " + e.getMessage());
        }
    }

    private static KeyManager[] keys(Credential credential) throws GeneralSecurityException, IOException {
        KeyStore store = emptyStore();
        if (credential.key() != null) {
            store.setKeyEntry(
                    "client", credential.key(), NO_PASSWORD, credential.chain().toArray(Certificate[]::new));
        }
        KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        factory.init(store, NO_PASSWORD);
        return factory.getKeyManagers();
    }

    /** As in kubectl, a cluster's own authority replaces the system's. */
    private static TrustManager[] trust(KubeconfigEntry cluster) throws GeneralSecurityException, IOException {
        boolean insecure = cluster.get("insecure-skip-tls-verify").flag();
        String authorities = insecure ? "" : cluster.content("certificate-authority");
        if (authorities.isEmpty()) {
            return SSLUtils.trustManagers(null, null, insecure, null, null);
        }
        KeyStore store = emptyStore();
        for (Certificate authority : Pem.certificates(authorities)) {
            store.setCertificateEntry(String.valueOf(store.size()), authority);
        }
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return factory.getTrustManagers();
    }

    /** Not PKCS #12, which spends thousands of rounds of hashing on a key that never leaves memory. */
    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        return store;
    }
}
