package io.schedlint.kube.api;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;

/** The server's connection. Quarkus's extension builds and closes the client; a server on a snapshot never asks for one. */
@Singleton
final class QuarkusClient {
    /** In place of the extension's, which knows neither {@code --kubeconfig} nor {@code --context}. */
    @Produces
    @Singleton
    Config config(Kubeconfig kubeconfig) {
        return kubeconfig.clientConfig();
    }

    @Produces
    @Singleton
    Connection connection(Provider<KubernetesClient> client) {
        return Connection.over(client::get);
    }
}
