package io.schedlint.server;

import io.schedlint.kube.live.ViewSource;
import io.schedlint.server.tls.Authenticator;
import jakarta.inject.Singleton;
import java.util.Locale;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/**
 * A replica is ready once it has synced, warmed up and read the path token. A stale replica stays ready: all replicas go
 * stale together, and it can still say so.
 */
@Readiness
@Singleton
final class ReadyCheck implements HealthCheck {
    private final ViewSource views;
    private final WarmUp warmUp;
    private final Authenticator authenticator;

    ReadyCheck(ViewSource views, WarmUp warmUp, Authenticator authenticator) {
        this.views = views;
        this.warmUp = warmUp;
        this.authenticator = authenticator;
    }

    @Override
    public HealthCheckResponse call() {
        ViewSource.State state = views.state();
        boolean warm = warmUp.isDone();
        boolean knowsPath = authenticator.isReady();
        return HealthCheckResponse.named("schedlint")
                .status(warm && knowsPath && state != ViewSource.State.SYNCING)
                .withData("view", state.name().toLowerCase(Locale.ROOT))
                .withData("warm", warm)
                .withData("knowsPath", knowsPath)
                .build();
    }
}
