package io.schedlint.kube.access;

import io.schedlint.document.InputException;
import io.schedlint.document.json.Field;
import io.schedlint.document.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A kubeconfig context: a cluster, a user and a namespace. */
record Context(KubeconfigEntry cluster, String userName, KubeconfigEntry user, String namespace) {
    /** Builds the in-cluster configuration from a pod's service account. */
    static Context ofPod(Map<String, String> environment, Path account) {
        String host = environment.getOrDefault("KUBERNETES_SERVICE_HOST", "");
        if (host.isEmpty()) {
            throw new InputException(
                    "cannot find a cluster: there is no kubeconfig, and schedlint is not running in a pod; use --kubeconfig or --snapshot");
        }
        String server = "https://" + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + environment.getOrDefault("KUBERNETES_SERVICE_PORT", "443");
        Path namespace = account.resolve("namespace");
        return new Context(
                entry(Map.of("server", server, "certificate-authority", "ca.crt"), namespace),
                "",
                entry(Map.of("tokenFile", "token"), namespace),
                Files.exists(namespace)
                        ? KubeconfigEntry.read("namespace", namespace).strip()
                        : "");
    }

    private static KubeconfigEntry entry(Map<String, String> fields, Path beside) {
        return new KubeconfigEntry(Field.strict(Json.tree(fields)), beside);
    }
}
