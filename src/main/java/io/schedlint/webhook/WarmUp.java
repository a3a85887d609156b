package io.schedlint.webhook;

import io.schedlint.kube.live.Daemons;
import io.schedlint.kube.live.ViewSource;
import io.schedlint.model.Kind;
import io.schedlint.model.settings.Settings;
import io.schedlint.webhook.record.Recorder;
import io.schedlint.webhook.review.ReviewRequest;
import io.schedlint.webhook.review.Reviewer;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/**
 * A cold JVM takes seconds over its first review, and some twenty thousand reviews to reach its speed. This spends them
 * on samples before the server is ready: while the cluster syncs, and then for a time that grows with the cluster.
 */
@Singleton
final class WarmUp {
    private static final Logger LOG = Logger.getLogger(WarmUp.class);
    private static final Duration WHILE_SYNCING = Duration.ofSeconds(30);
    private static final Duration SHORTEST = Duration.ofMillis(1500);
    private static final Duration FOR_EACH_NODE = Duration.ofMillis(3);
    private static final Duration SLOW = Duration.ofMillis(15);
    private static final int MOST_NODES = 5000;
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final ViewSource views;
    private volatile boolean done;

    WarmUp(ViewSource views) {
        this.views = views;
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
        try (SelfCaller caller = new SelfCaller(host, port)) {
            List<byte[]> sent = new ArrayList<>(reviews);
            Runnable round = () -> {
                reviews.forEach(review -> sampleCluster
                        .review(ReviewRequest.parse(review), PATIENCE)
                        .toJson());
                sent.forEach(caller::call);
            };
            // The first round loads the classes.
            round.run();
            repeat(round, WHILE_SYNCING, this::isSyncing);
            while (isSyncing() && !Thread.currentThread().isInterrupted()) {
                Daemons.pause(Duration.ofMillis(100));
            }
            // Once, so that the first denial does not wait for its classes to load.
            var unused = views.catchUp(System.nanoTime());
            // On a large cluster a few samples start long searches, which would use up the time on paths that are
            // rarely taken.
            sent.removeIf(review -> IntStream.range(0, 3).allMatch(attempt -> isSlow(caller, review)));
            int nodes = Math.min(MOST_NODES, views.view().count(Kind.NODE));
            repeat(round, SHORTEST.plus(FOR_EACH_NODE.multipliedBy(nodes)), () -> true);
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

    private static void repeat(Runnable round, Duration longest, BooleanSupplier wanted) {
        long end = System.nanoTime() + longest.toNanos();
        while (System.nanoTime() - end < 0 && wanted.getAsBoolean()) {
            round.run();
        }
    }
}
