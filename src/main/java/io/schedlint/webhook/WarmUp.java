package io.schedlint.webhook;

import io.schedlint.kube.live.ViewSource;
import io.schedlint.model.settings.Settings;
import io.schedlint.webhook.review.ReviewRequest;
import io.schedlint.webhook.review.Reviewer;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import org.jboss.logging.Logger;

/**
 * A cold JVM takes seconds over its first review, and thousands of reviews to reach its speed. This spends them on
 * samples before the server is ready, and records nothing. The longer a cluster takes to sync, the warmer it gets.
 */
@Singleton
final class WarmUp {
    private static final Logger LOG = Logger.getLogger(WarmUp.class);
    private static final Duration SHORTEST = Duration.ofMillis(1500);
    private static final Duration LONGEST = Duration.ofSeconds(30);
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    /** Past this, the compiler has seen enough. */
    private static final int MOST_ROUNDS = 3000;

    private final ViewSource views;
    private volatile boolean done;

    WarmUp(ViewSource views) {
        this.views = views;
    }

    boolean isDone() {
        return done;
    }

    void run(String host, int port) {
        Reviewer reviewer = new Reviewer(ViewSource.fixed(Samples.cluster()), Settings.DEFAULTS, null, null);
        List<byte[]> reviews =
                Samples.manifests().stream().map(Samples.Sample::review).toList();
        try (SelfCaller caller = new SelfCaller(host, port)) {
            Runnable round = () -> reviews.forEach(review -> {
                reviewer.review(ReviewRequest.parse(review), PATIENCE).toJson();
                caller.call();
            });
            // The first round loads the classes.
            round.run();
            long start = System.nanoTime();
            for (int rounds = 0;
                    rounds < MOST_ROUNDS && goesOn(Duration.ofNanos(System.nanoTime() - start));
                    rounds++) {
                round.run();
            }
        } catch (RuntimeException e) {
            LOG.warn("cannot warm up, so the first reviews will be slow", e);
        }
        done = true;
    }

    private boolean goesOn(Duration spent) {
        return spent.compareTo(views.state() == ViewSource.State.SYNCING ? LONGEST : SHORTEST) < 0;
    }
}
