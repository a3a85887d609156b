package io.schedlint.server;

import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.util.ExceptionUtil;
import io.quarkus.vertx.http.HttpServer;
import io.schedlint.document.InputException;
import io.schedlint.kube.api.DaemonThreads;
import io.schedlint.report.SafeText;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Starts Quarkus, once in a process. The commands parse their flags without it, so the options are handed over here. */
@Singleton
public final class WebhookServer implements QuarkusApplication {
    private static final Logger LOG = Logger.getLogger(WebhookServer.class);

    private record Launch(
            ServerOptions options,
            List<String> warnings,
            @Nullable IntConsumer task) {}

    private static volatile @Nullable Launch launch;

    private final HttpServer http;
    private final WarmUp warmUp;

    WebhookServer(HttpServer http, WarmUp warmUp) {
        this.http = http;
        this.warmUp = warmUp;
    }

    /**
     * Serves until the process is told to end. Returns the exit status.
     *
     * @param warnings from before the server started, to be logged once it has
     */
    public static int serve(ServerOptions options, boolean jsonLogs, List<String> warnings) {
        System.setProperty("quarkus.log.console.json.enabled", String.valueOf(jsonLogs));
        return start(new Launch(options, warnings, null));
    }

    /** Serves while {@code task} runs, logging only warnings and errors. It is called with the webhook's port. */
    public static int serveDuring(ServerOptions options, IntConsumer task) {
        System.setProperty("quarkus.log.level", "WARN");
        System.setProperty("quarkus.shutdown.delay", "0s");
        return start(new Launch(options, List.of(), task));
    }

    private static int start(Launch wanted) {
        wanted.options().listening().check();
        wanted.options().listening().quarkusProperties().forEach(System::setProperty);
        launch = wanted;
        AtomicInteger status = new AtomicInteger();
        AtomicReference<@Nullable Throwable> failed = new AtomicReference<>();
        Quarkus.run(WebhookServer.class, (code, failure) -> {
            status.set(code == 0 ? 0 : 2);
            failed.set(failure);
        });
        // Quarkus says nothing of a failure that comes before its logging is up.
        Throwable failure = failed.get();
        if (failure != null) {
            Throwable cause = ExceptionUtil.getRootCause(failure);
            throw cause instanceof InputException input ? input : new InputException("the server failed: " + cause);
        }
        return status.get();
    }

    static ServerOptions options() {
        return Objects.requireNonNull(launch, "the server is started by schedlint serve")
                .options();
    }

    @Override
    public int run(String... unused) {
        Launch started = Objects.requireNonNull(launch);
        started.warnings().forEach(warning -> LOG.warn(SafeText.line(warning)));
        IntConsumer task = started.task();
        if (task != null) {
            task.accept(http.getSecurePort());
            return 0;
        }
        ListenAddresses listening = options().listening();
        LOG.infof(
                "listening on https://%s:%d%s, with health and metrics on http://%s:%d",
                listening.host(),
                http.getSecurePort(),
                options().pathTokenConfiguration() == null ? "/validate" : "/validate/[token]",
                listening.managementHost(),
                listening.managementPort());
        // The warm-up has a thread of its own, so that it does not hold up the shutdown.
        DaemonThreads.named("warm-up").newThread(warmUp).start();
        Quarkus.waitForExit();
        return 0;
    }
}
