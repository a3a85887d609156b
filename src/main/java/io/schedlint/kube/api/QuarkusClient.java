package io.schedlint.kube.api;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;

/** Produces the server's connection, unless it runs on a snapshot. Quarkus builds and closes the client. */
@Singleton
final class QuarkusClient {
    /** Replaces the extension's Config, which knows neither {@code --kubeconfig} nor {@code --context}. */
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
