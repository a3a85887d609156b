package io.schedlint.kube.live;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.schedlint.kube.json.Json;
import io.schedlint.kube.read.StoredObjects;
import io.schedlint.kube.read.StoredObjects.Stored;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.KubernetesVersion;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.model.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one kind of the draft current, for as long as its thread runs: lists, watches from there, and lists again when
 * the watch cannot go on. Watches are short, so that a quiet kind is still heard of and its permission checked again.
 */
final class Follower implements Runnable {

    private static final Duration LONGEST_WATCH = Duration.ofSeconds(15);
    private static final Duration WATCH_LATENESS = Duration.ofSeconds(5);
    /** A page of a large cluster's pods can take long; a frozen connection must not take longer than that. */
    private static final Duration LIST_PATIENCE = Duration.ofSeconds(30);

    private static final Duration LONGEST_POLL = Duration.ofSeconds(2);
    private static final long FIRST_RETRY_MILLIS = 200;
    private static final long LAST_RETRY_MILLIS = 3200;

    private final WatchedKind kind;
    private final Connection connection;
    private final ClusterSettings settings;
    private final Draft draft;
    private final Consumer<String> problems;
    private final Duration watchLength;

    private @Nullable ApiCollection collection;
    /** Where the next watch starts; empty when a list is due. */
    private String resourceVersion = "";

    private boolean hasListed;
    private String lastProblem = "";
    private long retryMillis = FIRST_RETRY_MILLIS;
    private volatile long heardAt;
    private volatile boolean synced;

    Follower(WatchedKind kind, Connection connection, Settings settings, Draft draft, Consumer<String> problems) {
        this.kind = kind;
        this.connection = connection;
        this.settings = settings.cluster();
        this.draft = draft;
        this.problems = problems;
        watchLength =
                Duration.ofSeconds(Math.max(1, Math.min(LONGEST_WATCH.toSeconds(), settings.staleAfterSeconds() / 6)));
    }

    boolean isSynced() {
        return synced;
    }

    /** The {@link System#nanoTime} at which the draft was last known to be right about this kind. */
    long heardAt() {
        return heardAt;
    }

    @Override
    public void run() {
        while (!Thread.currentThread().isInterrupted()) {
            try {
                step();
                lastProblem = "";
                retryMillis = FIRST_RETRY_MILLIS;
            } catch (ApiException e) {
                refused(e);
            } catch (IOException e) {
                retryAfter(connection.explain(e));
            } catch (RuntimeException e) {
                resourceVersion = "";
                retryAfter("cannot follow " + kind.plural() + ": " + e);
            }
        }
    }

    private void step() throws IOException {
        // A control plane is upgraded while we run, and each turn of the nodes' watch is often enough to ask.
        KubernetesVersion version = kind.kind().equals(Kind.NODE) ? connection.version() : null;
        if (version != null) {
            draft.change(editor -> editor.servedBy(version));
        }
        if (collection != null && !resourceVersion.isEmpty()) {
            watch(collection);
            return;
        }
        collection = ApiCollection.find(connection, kind, settings);
        if (collection == null) {
            doWithout(true);
        } else {
            list(collection);
        }
    }

    private void refused(ApiException refusal) {
        String plural = kind.plural();
        boolean optional = kind.presence() != WatchedKind.Presence.REQUIRED;
        if (refusal.isGone()) {
            resourceVersion = "";
            backOff();
        } else if (refusal.isNotFound() && optional) {
            doWithout(true);
        } else if (refusal.isUnauthorized()) {
            retryAfter(connection.explain(refusal));
        } else if (optional
                && !hasListed
                && (refusal.isForbidden() || kind.presence() == WatchedKind.Presence.CUSTOM)) {
            report("judging without " + plural + ": " + refusal.getMessage());
            doWithout(false);
        } else {
            retryAfter("cannot follow " + plural + ": " + refusal.getMessage());
        }
    }

    /** The kind is absent or was never ours to read. Either may change, so it is asked for again shortly. */
    private void doWithout(boolean absent) {
        if (hasListed) {
            draft.keepOnly(kind.kind(), Set.of());
        }
        hasListed = false;
        resourceVersion = "";
        draft.change(editor -> editor.readable(kind.kind(), absent));
        heard();
        Daemons.pause(watchLength.compareTo(LONGEST_POLL) < 0 ? watchLength : LONGEST_POLL);
    }

    /** Writes over the old objects as the new ones arrive: a second copy of a large cluster would not fit. */
    private void list(ApiCollection source) throws IOException {
        Set<ObjectKey> listed = new HashSet<>();
        ApiCollection.Page page = new ApiCollection.Page("", "");
        do {
            page = source.page(page.next(), LIST_PATIENCE, parser -> {
                Stored stored = StoredObjects.read(kind, parser);
                listed.add(stored.key());
                apply(stored.key(), stored.object());
            });
        } while (!page.next().isEmpty());
        if (page.resourceVersion().isEmpty()) {
            throw new IOException("its list has no resource version to watch from");
        }
        draft.keepOnly(kind.kind(), listed);
        draft.change(editor -> editor.readable(kind.kind(), true));
        resourceVersion = page.resourceVersion();
        hasListed = true;
        heard();
    }

    private void watch(ApiCollection source) throws IOException {
        long start = System.nanoTime();
        try (InputStream events = source.watch(resourceVersion, watchLength, watchLength.plus(WATCH_LATENESS));
                JsonParser parser = Json.FACTORY.createParser(events)) {
            while (parser.nextToken() == JsonToken.START_OBJECT) {
                readEvent(parser);
                heard();
            }
        } catch (JsonProcessingException e) {
            throw new IOException("a watch was cut off");
        }
        // Only a watch that ran its course shows that nothing happened: a server that is going down ends them at once.
        if (System.nanoTime() - start >= watchLength.toNanos() / 2) {
            heard();
        } else {
            backOff();
        }
    }

    private void readEvent(JsonParser parser) throws IOException {
        String type = "";
        Stored stored = null;
        for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
            parser.nextToken();
            if (field.equals("type")) {
                type = parser.getText();
            } else if (field.equals("object")) {
                stored = StoredObjects.read(kind, parser);
            } else {
                parser.skipChildren();
            }
        }
        if (stored == null || type.equals("ERROR")) {
            // Nearly always 410 Gone, and a fresh list cures the others too.
            throw ApiException.gone();
        }
        if (!type.equals("BOOKMARK")) {
            apply(stored.key(), type.equals("DELETED") ? null : stored.object());
        }
        resourceVersion = stored.resourceVersion();
    }

    private void apply(ObjectKey key, @Nullable ClusterObject object) {
        draft.change(object == null ? editor -> editor.remove(key) : editor -> editor.put(object));
    }

    private void heard() {
        heardAt = System.nanoTime();
        synced = true;
    }

    private void retryAfter(String problem) {
        report(problem);
        backOff();
    }

    private void report(String problem) {
        if (!problem.equals(lastProblem) && !Thread.currentThread().isInterrupted()) {
            problems.accept(problem);
        }
        lastProblem = problem;
    }

    private void backOff() {
        Daemons.pause(Duration.ofMillis(ThreadLocalRandom.current().nextLong(retryMillis / 2, retryMillis)));
        retryMillis = Math.min(LAST_RETRY_MILLIS, 2 * retryMillis);
    }
}
