package io.schedlint.kube.api;

import io.fabric8.kubernetes.client.Config;
import io.schedlint.document.InputException;
import io.schedlint.kube.access.Access;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The cluster that kubectl would talk to. */
public final class Kubeconfig {
    private static final Path SERVICE_ACCOUNT = Path.of("/var/run/secrets/kubernetes.io/serviceaccount");
    private static final String ACCESS = Access.class.getName();

    private final Access access;

    Kubeconfig(Access access) {
        this.access = access;
    }

    /**
     * With neither argument: {@code KUBECONFIG}, then {@code ~/.kube/config}, then the pod's service account.
     *
     * @throws ClusterAccessException if these name no cluster, or one that cannot be used
     */
    public static Kubeconfig load(@Nullable Path file, @Nullable String context) {
        try {
            return new Kubeconfig(Access.find(file, context, System.getenv(), SERVICE_ACCOUNT));
        } catch (InputException e) {
            throw new ClusterAccessException(String.valueOf(e.getMessage()));
        }
    }

    /** Quarkus passes only this Config to the client, so it carries the {@link Access} for {@link #accessOf}. */
    Config clientConfig() {
        Config config = Config.empty();
        config.setMasterUrl(access.server());
        // Callers retry, and know when to give up.
        config.setRequestRetryBackoffLimit(0);
        config.getAdditionalProperties().put(ACCESS, access);
        return config;
    }

    static Access accessOf(Config config) {
        return (Access) Objects.requireNonNull(config.getAdditionalProperties().get(ACCESS));
    }
}
