package io.schedlint.server;

import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.arc.All;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.vertx.http.HttpServerOptionsCustomizer;
import io.schedlint.cluster.ClusterView;
import io.schedlint.heap.HeapWatch;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.api.Kubeconfig;
import io.schedlint.kube.live.LiveView;
import io.schedlint.kube.live.ViewSource;
import io.schedlint.kube.read.KindSet;
import io.schedlint.kube.tls.WebhookConfiguration;
import io.schedlint.model.settings.Settings;
import io.schedlint.server.http.Dispatcher;
import io.schedlint.server.record.AdmissionListener;
import io.schedlint.server.record.EventWriter;
import io.schedlint.server.record.OperatorPods;
import io.schedlint.server.record.Recorder;
import io.schedlint.server.record.ViewMetrics;
import io.schedlint.server.tls.Authenticator;
import io.schedlint.server.tls.Certificates;
import io.schedlint.server.tls.PathTokenAuthenticator;
import io.schedlint.webhook.NodeReviewer;
import io.schedlint.webhook.Reviewer;
import io.vertx.core.http.ClientAuth;
import io.vertx.core.http.HttpServerOptions;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Makes beans of the server's plain classes. */
@Singleton
final class ServerBeans implements HttpServerOptionsCustomizer {
    @Produces
    @Singleton
    ServerOptions options() {
        return WebhookServer.options();
    }

    @Produces
    @Singleton
    Settings settings(ServerOptions options) {
        return options.settings();
    }

    @Produces
    @Singleton
    Kubeconfig kubeconfig(ServerOptions options) {
        return Objects.requireNonNull(options.kubeconfig(), "a server on a snapshot has no cluster");
    }

    @Produces
    @Singleton
    Certificates certificates(ServerOptions options, Provider<Connection> cluster) {
        return options.certificates().open(cluster::get);
    }

    @Produces
    @Singleton
    Authenticator authenticator(ServerOptions options, Provider<Connection> cluster) {
        String configuration = options.pathTokenConfiguration();
        return configuration == null
                ? Authenticator.NONE
                : PathTokenAuthenticator.start(new WebhookConfiguration(cluster.get(), configuration));
    }

    @Produces
    @Singleton
    ViewSource views(ServerOptions options, Provider<Connection> cluster) {
        ClusterView snapshot = options.snapshot();
        return snapshot != null ? ViewSource.fixed(snapshot.warm()) : LiveView.start(cluster.get(), options.settings());
    }

    @Produces
    @Singleton
    Recorder recorder(
            ServerOptions options,
            Provider<Connection> cluster,
            ViewSource views,
            MeterRegistry registry,
            @All List<AdmissionListener> beans) {
        List<AdmissionListener> listeners = new ArrayList<>(beans);
        if (options.kubeconfig() != null && options.settings().events()) {
            EventWriter events = new EventWriter(
                    cluster.get(), KindSet.under(options.settings().cluster()));
            listeners.add(events);
            OperatorPods.watch(views, options.settings(), events);
        }
        return new Recorder(registry, listeners);
    }

    @Produces
    @Singleton
    Dispatcher dispatcher(ServerOptions options, ViewSource views, Recorder recorder, Instance<NodeReviewer> nodes) {
        Settings settings = options.settings();
        Reviewer reviewer = new Reviewer(views, settings, nodes.isResolvable() ? nodes.get() : null);
        return new Dispatcher(reviewer, views, recorder, Duration.ofMillis(settings.reviewBudgetMillis()));
    }

    void start(@Observes StartupEvent event, Certificates certificates, ViewSource views, MeterRegistry registry) {
        ViewMetrics.register(registry, views);
        if (views instanceof LiveView live) {
            HeapWatch.shrinkBy(live::shrink);
        }
        certificates.bindTo(registry);
    }

    /** Closes these before Quarkus closes the client that they use. */
    void stop(@Observes ShutdownEvent event, Certificates certificates, Authenticator authenticator, ViewSource views) {
        certificates.close();
        authenticator.close();
        if (views instanceof LiveView live) {
            live.close();
        }
    }

    void stop(@Disposes Recorder recorder) {
        recorder.close();
    }

    void stop(@Disposes Dispatcher dispatcher) {
        dispatcher.close();
    }

    /** Requires client certificates here, because Quarkus's own setting for this is fixed at build time. */
    @Override
    public void customizeHttpsServer(HttpServerOptions server) {
        if (WebhookServer.options().listening().clientAuthority() != null) {
            server.setClientAuth(ClientAuth.REQUIRED);
        }
    }
}
