package io.schedlint.server;

import io.schedlint.kube.live.ViewSource;
import io.schedlint.model.settings.Settings;
import io.schedlint.webhook.ReviewRequest;
import io.schedlint.webhook.Reviewer;
import jakarta.inject.Singleton;
import java.time.Duration;
import org.jboss.logging.Logger;

/**
 * Reviews the sample manifests once before the server reports that it is ready. Otherwise the first real review would
 * spend its time budget on loading classes, and be admitted without a verdict.
 */
@Singleton
final class WarmUp implements Runnable {
    private static final Logger LOG = Logger.getLogger(WarmUp.class);
    private static final Duration BUDGET = Duration.ofSeconds(10);

    private volatile boolean done;

    boolean isDone() {
        return done;
    }

    @Override
    public void run() {
        try {
            // The real cluster may be too small or too healthy to exercise every part of the engine.
            Reviewer reviewer = new Reviewer(ViewSource.fixed(Samples.cluster()), Settings.DEFAULTS, null);
            for (Samples.Sample sample : Samples.manifests()) {
                reviewer.review(ReviewRequest.parse(sample.review()), BUDGET).toJson();
            }
        } catch (RuntimeException e) {
            LOG.warn("cannot warm up, so the first reviews will be slow", e);
        }
        done = true;
    }
}
