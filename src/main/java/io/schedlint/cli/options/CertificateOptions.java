package io.schedlint.cli.options;

import io.schedlint.document.InputException;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.pem.CertificateProblem;
import io.schedlint.kube.tls.ClusterCertificateStore;
import io.schedlint.server.tls.CertificateSource;
import io.schedlint.server.tls.Certificates;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * Where the serving certificate comes from: files, a Secret that the replicas manage, or neither, for a trial. The path
 * token's flag is here too, because both are kept in one webhook configuration.
 */
public final class CertificateOptions {
    @Option(
            names = "--tls-cert",
            paramLabel = "FILE",
            description = "The serving certificate, in PEM. It is reloaded when the file changes.")
    public @Nullable Path certificate;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "The serving certificate's private key, in PEM.")
    public @Nullable Path key;

    @Option(
            names = "--tls-secret",
            paramLabel = "NAME",
            description =
                    "Instead of using files, issue and rotate certificates, and keep them in this Secret in schedlint's own namespace.")
    public @Nullable String secret;

    @Option(
            names = "--webhook-configuration",
            paramLabel = "NAME",
            description =
                    "The ValidatingWebhookConfiguration that schedlint updates with the caBundle (for --tls-secret) and the token (for --require-path-token).")
    public @Nullable String configuration;

    @Option(
            names = "--tls-name",
            paramLabel = "NAME",
            arity = "1..*",
            description = "With --tls-secret: the DNS names and addresses that the certificate is for.")
    public List<String> names = new ArrayList<>();

    @Option(
            names = "--require-path-token",
            description =
                    "Answer only the API server. schedlint adds a random token to the webhook's URL path in the --webhook-configuration, and refuses requests without it.")
    public boolean requirePathToken;

    /** The name of the webhook configuration that holds the path token; null if no token is required. */
    public @Nullable String pathTokenConfiguration(boolean hasCluster) {
        if (!requirePathToken) {
            return null;
        }
        if (configuration == null) {
            throw new InputException("--require-path-token needs --webhook-configuration");
        }
        if (!hasCluster) {
            throw new InputException("--require-path-token needs a running cluster, not --snapshot");
        }
        return configuration;
    }

    public CertificateSource source(boolean hasCluster, @Nullable String ownNamespace, Consumer<String> warnings) {
        boolean files = certificate != null || key != null;
        boolean managed = secret != null || !names.isEmpty() || (configuration != null && !requirePathToken);
        if (files && managed) {
            throw new InputException(
                    "give either --tls-cert and --tls-key, or --tls-secret with --webhook-configuration and --tls-name");
        }
        if (managed) {
            return selfManaged(hasCluster, ownNamespace);
        }
        return orComplain(() -> files ? fromFiles() : forTrial(warnings));
    }

    private static Certificates orComplain(Supplier<Certificates> opening) {
        try {
            return opening.get();
        } catch (CertificateProblem e) {
            throw new InputException(String.valueOf(e.getMessage()));
        }
    }

    private Certificates fromFiles() {
        if (certificate == null || key == null) {
            throw new InputException("--tls-cert and --tls-key must be given together");
        }
        return Certificates.fromFiles(certificate, key);
    }

    private CertificateSource selfManaged(boolean hasCluster, @Nullable String ownNamespace) {
        String secretName = secret;
        String configurationName = configuration;
        if (secretName == null || configurationName == null || names.isEmpty()) {
            throw new InputException("--tls-secret, --webhook-configuration and --tls-name must be given together");
        }
        if (!hasCluster) {
            throw new InputException("--tls-secret needs a running cluster, not --snapshot");
        }
        return cluster -> {
            Connection connection = cluster.get();
            String namespace = Objects.requireNonNullElse(ownNamespace, connection.namespace());
            ClusterCertificateStore store =
                    new ClusterCertificateStore(connection, namespace, secretName, configurationName);
            return orComplain(() -> Certificates.selfManaged(store, names));
        };
    }

    private static Certificates forTrial(Consumer<String> warnings) {
        LoopbackPair pair = LoopbackPair.write();
        warnings.accept(
                "no --tls-cert was given, so schedlint serves a temporary certificate for 127.0.0.1, valid for one day; clients must trust "
                        + pair.certificate());
        return pair.open();
    }
}
