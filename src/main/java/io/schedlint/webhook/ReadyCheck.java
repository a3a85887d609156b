package io.schedlint.webhook;

import io.schedlint.kube.live.ViewSource;
import jakarta.inject.Singleton;
import java.util.Locale;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Synced and warmed up. A stale replica stays ready: all replicas go stale together, and it can still say so. */
@Readiness
@Singleton
final class ReadyCheck implements HealthCheck {
    private final ViewSource views;
    private final WarmUp warmUp;

    ReadyCheck(ViewSource views, WarmUp warmUp) {
        this.views = views;
        this.warmUp = warmUp;
    }

    @Override
    public HealthCheckResponse call() {
        ViewSource.State state = views.state();
        boolean warm = warmUp.isDone();
        return HealthCheckResponse.named("schedlint")
                .status(warm && state != ViewSource.State.SYNCING)
                .withData("view", state.name().toLowerCase(Locale.ROOT))
                .withData("warm", warm)
                .build();
    }
}
