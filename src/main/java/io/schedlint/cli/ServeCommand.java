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
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "serve", sortOptions = false, description = "Runs the admission webhook.")
final class ServeCommand implements Callable<Integer> {
    enum LogFormat {
        TEXT,
        JSON
    }

    @Option(names = "--host", paramLabel = "ADDRESS", description = "The address to listen on. Default: 0.0.0.0.")
    String host = "0.0.0.0";

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "The HTTPS port of the webhook (POST /validate). Default: 8443.")
    int port = 8443;

    @Option(
            names = "--management-host",
            paramLabel = "ADDRESS",
            description = "The address for --management-port to listen on. Default: the same as --host.")
    @Nullable
    String managementHost;

    @Option(
            names = "--management-port",
            paramLabel = "PORT",
            description = "The HTTP port for health checks, metrics and the audit report. Default: 9000.")
    int managementPort = 9000;

    @Mixin
    CertificateOptions certificates;

    @Option(
            names = "--client-ca",
            paramLabel = "FILE",
            description = "Accept admission reviews only from clients whose certificate this CA signed.")
    @Nullable
    Path clientAuthority;

    @Option(names = "--log-format", paramLabel = "text|json", description = "The format of the log. Default: text.")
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
        // The log does not exist until the server has started, so a JSON log gets the earlier warnings then.
        List<String> warnings = new ArrayList<>();
        if (logFormat == LogFormat.JSON) {
            cluster.sendWarningsTo(warnings::add);
        }
        try {
            return WebhookServer.serve(options(), logFormat == LogFormat.JSON, warnings);
        } catch (RuntimeException e) {
            warnings.forEach(warning -> StandardError.print(cluster.err(), warning));
            throw e;
        }
    }

    private ServerOptions options() {
        Settings settings = cluster.settings();
        String ownNamespace = System.getenv("POD_NAMESPACE");
        ListenAddresses listening = new ListenAddresses(
                host, port, Objects.requireNonNullElse(managementHost, host), managementPort, clientAuthority);
        ClusterView snapshot =
                cluster.snapshot() == null ? null : cluster.load().view();
        Kubeconfig kubeconfig = snapshot == null ? Kubeconfig.load(cluster.kubeconfig, cluster.context) : null;
        String pathTokenConfiguration = certificates.pathTokenConfiguration(kubeconfig != null);
        CertificateSource served = certificates.source(kubeconfig != null, ownNamespace, cluster::warn);
        return new ServerOptions(
                ownNamespace == null ? settings : settings.exempting(ownNamespace),
                snapshot,
                kubeconfig,
                ownNamespace,
                served,
                pathTokenConfiguration,
                listening,
                ClusterCommands.origin(cluster, snapshot));
    }
}
