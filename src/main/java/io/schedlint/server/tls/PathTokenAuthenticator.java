package io.schedlint.server.tls;

import io.schedlint.document.InputException;
import io.schedlint.kube.tls.WebhookConfiguration;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jboss.logging.Logger;

/**
 * Recognizes the API server by a token in the path of the webhook configuration. That is the only place where the token is
 * stored, since whoever may read the configuration would learn it anyway. If it has none, the first replica to write one
 * wins, and the others read again and adopt it.
 */
public final class PathTokenAuthenticator implements Authenticator {
    private static final Logger LOG = Logger.getLogger(PathTokenAuthenticator.class);
    private static final int ATTEMPTS = 10;
    /** Any pod can cause a refusal, so this limits the load that it can put on the API server through us. */
    private static final Duration PAUSE_AFTER_REFUSAL = Duration.ofSeconds(1);

    private final WebhookConfiguration configuration;
    private final Poller poller;

    private volatile Optional<PathToken> registered = Optional.empty();
    private volatile boolean ready;

    private PathTokenAuthenticator(WebhookConfiguration configuration) {
        this.configuration = configuration;
        poller = new Poller(
                "path-token",
                this::refresh,
                problem -> LOG.warnf("Cannot keep the path token in %s: %s", configuration, PathToken.redact(problem)));
    }

    public static PathTokenAuthenticator start(WebhookConfiguration configuration) {
        return start(configuration, CertificateLifetimes.STANDARD.poll());
    }

    static PathTokenAuthenticator start(WebhookConfiguration configuration, Duration poll) {
        PathTokenAuthenticator authenticator = new PathTokenAuthenticator(configuration);
        authenticator.poller.start(Duration.ZERO, poll);
        return authenticator;
    }

    @Override
    public boolean allows(String path) {
        if (registered.filter(token -> token.matches(path)).isPresent()) {
            return true;
        }
        // The caller may be the API server, with a path that has changed since the last poll.
        poller.runEarly(PAUSE_AFTER_REFUSAL);
        return false;
    }

    @Override
    public boolean isReady() {
        return ready;
    }

    /** Runs the next poll now, and waits for it. */
    void poll() {
        poller.run();
    }

    private void refresh() {
        try {
            for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
                if (reconcile(configuration.read())) {
                    return;
                }
            }
        } catch (IOException e) {
            throw new InputException(configuration.explain(e));
        }
        throw new InputException("something else keeps changing it");
    }

    /** Makes at most one write. Returns true if there is nothing left to do. */
    private boolean reconcile(WebhookConfiguration.Reading reading) throws IOException {
        List<String> paths = reading.paths();
        Optional<PathToken> found = paths.stream().findFirst().flatMap(PathToken::parse);
        PathToken token = found.orElseGet(PathToken::random);
        boolean complete = paths.stream().allMatch(token::matches);
        if (!complete && reading.asksForPathToken()) {
            // The API server may call with the new token before it has answered the write.
            registered = Optional.of(token);
            if (reading.writePath(token.path())) {
                LOG.infof("Set the path token in %s", configuration);
            }
            return false;
        }
        registered = found;
        ready = true;
        if (!complete) {
            throw new InputException("it lacks the annotation " + WebhookConfiguration.INJECT_PATH_TOKEN
                    + "=true, so its paths are left as they are, and calls without the token are refused");
        }
        return !reading.ownsPath() || reading.disownPath();
    }

    @Override
    public void close() {
        poller.close();
    }
}
