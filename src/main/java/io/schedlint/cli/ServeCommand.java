package io.schedlint.cli;

import io.schedlint.cli.options.CertificateOptions;
import io.schedlint.cli.options.ClusterOptions;
import io.schedlint.cli.options.ExitStatus;
import io.schedlint.cli.options.StandardError;
import io.schedlint.cluster.ClusterView;
import io.schedlint.heap.HeapWatch;
import io.schedlint.kube.api.Kubeconfig;
import io.schedlint.model.settings.Settings;
import io.schedlint.server.ListenAddresses;
import io.schedlint.server.ServerOptions;
import io.schedlint.server.WebhookServer;
import io.schedlint.server.tls.CertificateSource;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "serve", sortOptions = false, description = "Run the admission webhook.")
final class ServeCommand implements Callable<Integer> {
    enum LogFormat {
        TEXT,
        JSON
    }

    @Option(names = "--host", paramLabel = "ADDRESS", description = "The address to listen on. Default: 0.0.0.0.")
    String host = "0.0.0.0";

    @Option(names = "--port", paramLabel = "PORT", description = "For POST /validate, over HTTPS. Default: 8443.")
    int port = 8443;

    @Option(names = "--management-host", paramLabel = "ADDRESS", description = "Default: the same as --host.")
    @Nullable
    String managementHost;

    @Option(
            names = "--management-port",
            paramLabel = "PORT",
            description = "For health, metrics and the report, over HTTP. Default: 9000.")
    int managementPort = 9000;

    @Mixin
    CertificateOptions certificates;

    @Option(
            names = "--client-ca",
            paramLabel = "FILE",
            description = "Take reviews only from clients with a certificate that this authority signed.")
    @Nullable
    Path clientAuthority;

    @Option(names = "--log-format", paramLabel = "text|json", description = "Default: text.")
    LogFormat logFormat = LogFormat.TEXT;

    @Mixin
    ClusterOptions cluster;

    @Override
    public Integer call() {
        HeapWatch.start(message -> {
            StandardError.print(cluster.err(), message);
            // An orderly shutdown would need the memory that is lacking.
            Runtime.getRuntime().halt(ExitStatus.COULD_NOT_JUDGE);
        });
        Settings settings = cluster.settings();
        String ownNamespace = System.getenv("POD_NAMESPACE");
        ListenAddresses listening = new ListenAddresses(
                host, port, Objects.requireNonNullElse(managementHost, host), managementPort, clientAuthority);
        ClusterView snapshot =
                cluster.snapshot() == null ? null : cluster.load().view();
        Kubeconfig kubeconfig = snapshot == null ? Kubeconfig.load(cluster.kubeconfig, cluster.context) : null;
        String pathTokenConfiguration = certificates.pathTokenConfiguration(kubeconfig != null);
        CertificateSource served = certificates.source(kubeconfig != null, ownNamespace, cluster.err());
        return WebhookServer.serve(
                new ServerOptions(
                        settings,
                        snapshot,
                        kubeconfig,
                        ownNamespace,
                        served,
                        pathTokenConfiguration,
                        listening,
                        ClusterCommands.origin(cluster, snapshot)),
                logFormat == LogFormat.JSON);
    }
}
