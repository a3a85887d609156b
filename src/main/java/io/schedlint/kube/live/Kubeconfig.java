package io.schedlint.kube.live;

import io.fabric8.kubernetes.api.model.NamedContext;
import io.fabric8.kubernetes.client.Config;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the cluster as kubectl does. Left alone, fabric8 falls back silently to another context or a default address. */
public final class Kubeconfig {
    private static final Set<String> LOOPBACK = Set.of("127.0.0.1", "localhost", "[::1]");

    private final Config config;

    private Kubeconfig(Config config) {
        this.config = config;
    }

    /**
     * With neither argument: {@code KUBECONFIG}, then {@code ~/.kube/config}, then the pod's service account.
     *
     * @throws ClusterAccessException if these name no cluster
     */
    public static Kubeconfig load(@Nullable Path file, @Nullable String context) {
        if (file != null && !Files.isRegularFile(file)) {
            throw new ClusterAccessException("the kubeconfig " + file + " does not exist");
        }
        Config config;
        try {
            config = file == null ? Config.autoConfigure(context) : Config.fromKubeconfig(context, file.toFile());
        } catch (RuntimeException e) {
            throw new ClusterAccessException(
                    "cannot read the kubeconfig" + (file == null ? "" : " " + file) + ": " + Connection.describe(e));
        }
        NamedContext current = config.getCurrentContext();
        List<String> names =
                config.getContexts().stream().map(NamedContext::getName).toList();
        String choices = names.isEmpty() ? "it has none" : "it has " + String.join(", ", names);
        if (context != null && (current == null || !context.equals(current.getName()))) {
            throw new ClusterAccessException("the kubeconfig has no context named " + context + "; " + choices);
        }
        if (current == null && (file != null || !names.isEmpty())) {
            throw new ClusterAccessException(
                    "the kubeconfig has no current context; name one with --context: " + choices);
        }
        if (current == null && System.getenv("KUBERNETES_SERVICE_HOST") == null) {
            throw new ClusterAccessException(
                    "no cluster: there is no kubeconfig, and this is not a pod; give --kubeconfig or --snapshot");
        }
        if (current != null && config.getFileWithCluster() == null) {
            throw new ClusterAccessException("the kubeconfig lacks the cluster of its context " + current.getName());
        }
        return new Kubeconfig(config);
    }

    Config clientConfig() {
        // Callers retry, and know when to give up.
        config.setRequestRetryBackoffLimit(0);
        // Over HTTP/2 every new request would join the one connection that has frozen.
        config.setHttp2Disable(true);
        if (LOOPBACK.contains(String.valueOf(URI.create(config.getMasterUrl()).getHost()))) {
            // As kubectl does.
            config.setHttpProxy(null);
            config.setHttpsProxy(null);
        }
        return config;
    }
}
