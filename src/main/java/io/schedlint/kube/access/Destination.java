package io.schedlint.kube.access;

import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The cluster that a kubeconfig points to, for messages. Finding it does not run a credential plugin.
 *
 * @param context empty in a pod
 * @param server the API server's host and port
 */
public record Destination(String context, String server) {
    /** @throws InputException if there is no such cluster */
    public static Destination find(@Nullable Path file, @Nullable String context, Map<String, String> environment) {
        KubeconfigFiles files = new KubeconfigFiles(file, environment);
        if (file == null && context == null && !files.hasContexts()) {
            return new Destination("", environment.getOrDefault("KUBERNETES_SERVICE_HOST", ""));
        }
        URI server = Access.server(files.context(context).cluster());
        return new Destination(
                files.nameOf(context), server.getHost() + (server.getPort() < 0 ? "" : ":" + server.getPort()));
    }
}
