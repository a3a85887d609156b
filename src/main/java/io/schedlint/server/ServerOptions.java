package io.schedlint.server;

import io.schedlint.cluster.ClusterView;
import io.schedlint.kube.api.Kubeconfig;
import io.schedlint.model.settings.Settings;
import io.schedlint.report.audit.AuditSource;
import io.schedlint.server.tls.CertificateSource;
import org.jspecify.annotations.Nullable;

/**
 * What a server is started with.
 *
 * @param snapshot the cluster to judge against; null to watch the kubeconfig's cluster
 * @param kubeconfig null if there is only a snapshot
 * @param ownNamespace null outside a pod
 * @param pathTokenConfiguration the webhook configuration whose path token callers must know; null to answer anyone
 * @param origin how the audit report names the cluster
 */
public record ServerOptions(
        Settings settings,
        @Nullable ClusterView snapshot,
        @Nullable Kubeconfig kubeconfig,
        @Nullable String ownNamespace,
        CertificateSource certificates,
        @Nullable String pathTokenConfiguration,
        ListenAddresses listening,
        AuditSource origin) {
    /** For the demonstration. */
    public ServerOptions(
            Settings settings,
            @Nullable ClusterView snapshot,
            @Nullable Kubeconfig kubeconfig,
            @Nullable String ownNamespace,
            CertificateSource certificates,
            ListenAddresses listening) {
        this(settings, snapshot, kubeconfig, ownNamespace, certificates, null, listening, AuditSource.SAMPLE);
    }
}
