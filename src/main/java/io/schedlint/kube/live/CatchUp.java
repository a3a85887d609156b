package io.schedlint.kube.live;

import io.schedlint.kube.api.ApiException;
import io.schedlint.kube.api.Checkpoint;
import io.schedlint.kube.api.DaemonThreads;
import io.schedlint.kube.read.WatchedKind;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Waits, once, until the {@link NextView} has every change to one kind that was stored before a given moment. */
final class CatchUp {
    private static final Duration TIMEOUT = Duration.ofSeconds(4);
    private static final Duration POLL = Duration.ofMillis(10);
    /** Long enough for a lost packet to be resent. Polls are counted so that a pause of the JVM is not silence. */
    private static final int SILENT_POLLS = 25;

    private final Reflector reflector;
    private final NextView nextView;
    private final WatchedKind kind;
    private final int knownObjects;
    private final long moment;
    private @Nullable Checkpoint checkpoint;
    private long lastVersion;
    private int silentPolls;

    /** @param moment a {@link System#nanoTime} that has passed */
    CatchUp(Reflector reflector, NextView nextView, int knownObjects, long moment) {
        this.reflector = reflector;
        this.nextView = nextView;
        this.kind = reflector.kind();
        this.knownObjects = knownObjects;
        this.moment = moment;
    }

    /** Returns empty once the watch has caught up; otherwise the reason why it may not have. */
    Optional<String> await() {
        reflector.wake(moment);
        try {
            while (System.nanoTime() - moment < TIMEOUT.toNanos()
                    && !Thread.currentThread().isInterrupted()) {
                Optional<String> failure = reflector.failure();
                if (failure.isPresent() || isDone()) {
                    return failure;
                }
                DaemonThreads.pause(POLL);
            }
            return Optional.of("its watch of " + kind.plural() + " is behind");
        } catch (IOException e) {
            reflector.log(e);
            return Optional.of("it cannot read " + kind.plural() + " (" + ApiException.brief(e) + ")");
        }
    }

    private boolean isDone() throws IOException {
        if (reflector.hasReadAfter(moment)) {
            return true;
        }
        Reflector.Position position = reflector.position();
        if (position == null) {
            return false;
        }
        if (checkpoint == null) {
            checkpoint = position.source().checkpoint(knownObjects, reflector.hasLargeObjects(), TIMEOUT);
            // The position predates that read, so etcd can be behind it only if it has lost changes.
            if (checkpoint.version() < Checkpoint.number(position.resourceVersion())) {
                reflector.listAgain();
                return false;
            }
            return isDone();
        }
        long version = Checkpoint.number(position.resourceVersion());
        if (checkpoint.isReachedAt(version, () -> nextView.keys(kind.kind()))) {
            return true;
        }
        // Kubernetes gives no bookmark on demand. But the watch cache has sent all earlier changes by the time it
        // answers a consistent read, so a watch that is silent after that has delivered them all.
        silentPolls = version == lastVersion && reflector.isIdle() ? silentPolls + 1 : 0;
        lastVersion = version;
        return checkpoint.objects() == null && silentPolls >= SILENT_POLLS;
    }
}
