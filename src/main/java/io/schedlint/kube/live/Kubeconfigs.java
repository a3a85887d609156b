package io.schedlint.kube.live;

import io.fabric8.kubernetes.api.model.NamedContext;
import io.fabric8.kubernetes.client.Config;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the cluster as kubectl does. Left alone, fabric8 falls back silently to another context or a default address. */
final class Kubeconfigs {
    private Kubeconfigs() {}

    static Config load(@Nullable Path file, @Nullable String context) {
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
        return config;
    }
}
