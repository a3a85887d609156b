package io.schedlint.webhook;

import io.schedlint.cluster.ClusterView;
import io.schedlint.kube.live.Connection;
import io.schedlint.model.settings.Settings;
import io.schedlint.webhook.tls.Certificates;
import org.jspecify.annotations.Nullable;

/**
 * What a server is started with.
 *
 * @param snapshot the cluster to judge by; null to follow the connection's
 * @param connection null where there is only a snapshot
 * @param ownNamespace null outside a pod
 */
public record ServerOptions(
        Settings settings,
        @Nullable ClusterView snapshot,
        @Nullable Connection connection,
        @Nullable String ownNamespace,
        Certificates certificates,
        Listening listening) {}
