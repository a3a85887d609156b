package io.schedlint.webhook;

import io.schedlint.kube.api.Daemons;
import io.schedlint.kube.live.ViewSource;
import io.schedlint.model.Kind;
import io.schedlint.model.settings.Settings;
import io.schedlint.webhook.record.Recorder;
import io.schedlint.webhook.review.ReviewRequest;
import io.schedlint.webhook.review.Reviewer;
import io.schedlint.webhook.tls.Authenticator;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/**
 * A cold JVM takes seconds over its first review, and a few milliseconds over the next ones. The server is ready once samples
 * have loaded the classes. Full speed takes thousands of reviews more, which only a large cluster is worth the CPU for.
 */
@Singleton
final class WarmUp {
    private static final Logger LOG = Logger.getLogger(WarmUp.class);
    private static final Duration FOR_EACH_NODE = Duration.ofMillis(2);
    private static final Duration SLOW = Duration.ofMillis(15);
    private static final int MOST_NODES = 5000;
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final ViewSource views;
    private final Authenticator authenticator;
    private volatile boolean done;

    WarmUp(ViewSource views, Authenticator authenticator) {
        this.views = views;
        this.authenticator = authenticator;
    }

    boolean isDone() {
        return done;
    }

    /** Returns only once the view is synced. */
    void run(String host, int port) {
        // The real cluster may be too small, or too healthy, to bring every part of the engine into play.
        Reviewer sampleCluster = new Reviewer(ViewSource.fixed(Samples.cluster()), Settings.DEFAULTS, null, null);
        List<byte[]> reviews = Samples.manifests().stream()
                .flatMap(sample -> Stream.of(sample, sample.asPod()))
                .map(sample -> sample.review(Recorder.WARM_UP_UID))
                .toList();
        try (SelfCaller caller = new SelfCaller(host, port, authenticator.warmUpPath())) {
            List<byte[]> sent = new ArrayList<>(reviews);
            Runnable judgeSamples = () -> reviews.forEach(review ->
                    sampleCluster.review(ReviewRequest.parse(review), PATIENCE).toJson());
            judgeSamples.run();
            caller.call(reviews.get(0));

            while (isSyncing() && !Thread.currentThread().isInterrupted()) {
                Daemons.pause(Duration.ofMillis(100));
            }
            // Once, so that the first denial does not wait for its classes to load.
            var unused = views.catchUp(System.nanoTime());
            sent.forEach(caller::call);
            done = true;
            long end = System.nanoTime()
                    + FOR_EACH_NODE.toNanos()
                            * Math.min(MOST_NODES, views.view().count(Kind.NODE));
            while (System.nanoTime() - end < 0) {
                judgeSamples.run();
                // A few samples start long searches, which would use up the time on paths that are rarely taken.
                sent.removeIf(review -> IntStream.range(0, 3).allMatch(attempt -> isSlow(caller, review)));
            }
        } catch (RuntimeException e) {
            LOG.warn("cannot warm up, so the first reviews will be slow", e);
        }
        done = true;
    }

    private static boolean isSlow(SelfCaller caller, byte[] review) {
        long start = System.nanoTime();
        caller.call(review);
        return System.nanoTime() - start > SLOW.toNanos();
    }

    private boolean isSyncing() {
        return views.state() == ViewSource.State.SYNCING;
    }
}
