package io.schedlint.kube.live;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.schedlint.advice.text.UnreadableObjects;
import io.schedlint.document.json.Json;
import io.schedlint.kube.api.ApiCollection;
import io.schedlint.kube.api.ApiException;
import io.schedlint.kube.api.Checkpoint;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.api.DaemonThreads;
import io.schedlint.kube.api.Discovery;
import io.schedlint.kube.api.ResponseStream;
import io.schedlint.kube.read.CustomKind;
import io.schedlint.kube.read.StoredObjects;
import io.schedlint.kube.read.StoredObjects.Stored;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.model.Kind;
import io.schedlint.model.KubernetesVersion;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.UnreadableObject;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.model.settings.Settings;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one kind current in the {@link NextView}: it lists, watches from there, and lists again when the watch cannot
 * resume. Watches are short, so that even a quiet kind is confirmed and its permission checked regularly.
 */
final class Reflector implements Runnable {

    private static final Duration LONGEST_WATCH = Duration.ofSeconds(15);
    private static final Duration WATCH_LATENESS = Duration.ofSeconds(5);
    /** Long enough for a page of a large cluster's pods. A frozen connection is given up after this time. */
    private static final Duration LIST_TIMEOUT = Duration.ofSeconds(30);

    private static final int LARGE_OBJECT_CHARACTERS = 64 << 10;
    private static final long FIRST_RETRY_MILLIS = 200;
    private static final long LAST_RETRY_MILLIS = 3200;

    /** How far the watch has come. The next view has every change up to this resource version. */
    record Position(ApiCollection source, String resourceVersion) {}

    private final WatchedKind kind;
    private final Connection connection;
    private final Discovery discovery;
    private final ClusterSettings settings;
    private final NextView nextView;
    private final Consumer<String> problems;
    private final Duration watchLength;
    private final Semaphore wakeUps = new Semaphore(0);

    /** Null when a list is due. */
    private volatile @Nullable Position position;

    /** The open watch, while it is between events. */
    private volatile @Nullable ResponseStream awaited;

    private volatile @Nullable String failure;

    /** Null unless the last watch ended early. */
    private @Nullable WatchGap gap;

    /** The next view may have changes that etcd has lost, until the kind is listed again. */
    private volatile boolean isAheadOfStore;

    private volatile boolean hasLargeObjects;

    private long stepStart = System.nanoTime();
    /** The start of the last step that listed the kind, or found that there is nothing to list. */
    private volatile long readAt = stepStart;

    /** The latest moment up to which a caller has asked this reflector to catch up. */
    private volatile long wantedAfter = stepStart - LONGEST_WATCH.toNanos();

    private boolean hasListed;
    private String lastProblem = "";
    private long retryMillis = FIRST_RETRY_MILLIS;
    private volatile long confirmedAt;
    private volatile boolean synced;

    Reflector(
            WatchedKind kind,
            Connection connection,
            Discovery discovery,
            Settings settings,
            NextView nextView,
            Consumer<String> problems) {
        this.kind = kind;
        this.connection = connection;
        this.discovery = discovery;
        this.settings = settings.cluster();
        this.nextView = nextView;
        this.problems = problems;
        watchLength =
                Duration.ofSeconds(Math.max(1, Math.min(LONGEST_WATCH.toSeconds(), settings.staleAfterSeconds() / 6)));
    }

    boolean isSynced() {
        return synced;
    }

    /** The {@link System#nanoTime} at which the next view was last known to be current for this kind. */
    long confirmedAt() {
        return confirmedAt;
    }

    WatchedKind kind() {
        return kind;
    }

    @Nullable
    Position position() {
        return position;
    }

    /** Why the next view may be missing changes. It is set from a failure until a list or watch succeeds. */
    Optional<String> failure() {
        return isAheadOfStore
                ? Optional.of("it is listing " + kind.plural() + " again, in case etcd was restored from a backup")
                : Optional.ofNullable(failure);
    }

    void listAgain() {
        isAheadOfStore = true;
    }

    /** Whether it has seen a large object since it last began to list the kind. */
    boolean hasLargeObjects() {
        return hasLargeObjects;
    }

    boolean hasReadAfter(long moment) {
        return readAt - moment > 0;
    }

    /** Whether a watch is open, and all events received so far are in the next view. */
    boolean isIdle() {
        ResponseStream events = awaited;
        return events != null && events.isDrained();
    }

    /** Makes the reflector retry now if its kind is absent or forbidden. */
    void wake(long moment) {
        wantedAfter = moment;
        wakeUps.release();
    }

    /** Logs the failure of a call that another thread made for this kind. */
    void log(IOException problem) {
        problems.accept(describe(problem));
    }

    private String describe(IOException problem) {
        return problem instanceof ApiException refusal && !refusal.isUnauthorized()
                ? "cannot watch " + kind.plural() + ": " + refusal.getMessage()
                : connection.explain(problem);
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
                retryAfter(e);
            } catch (RuntimeException e) {
                fail("an internal error");
                position = null;
                report("cannot watch " + kind.plural() + ": " + e);
                backOff();
            }
        }
    }

    private void step() throws IOException {
        wakeUps.drainPermits();
        stepStart = System.nanoTime();
        // The control plane may be upgraded while we run. Checking once per watch of the nodes is often enough.
        KubernetesVersion version = kind.kind().equals(Kind.NODE) ? connection.version() : null;
        if (version != null) {
            nextView.change(editor -> editor.servedBy(version));
        }
        Position from = position;
        if (from != null && mayResume(from)) {
            for (String namespace : nextView.namespacesBackUnderLimit(kind.kind())) {
                list(from.source().in(namespace), namespace);
            }
            watch(from);
            return;
        }
        position = null;
        // Share recent discovery results with other kinds, but none from before a requested catch-up.
        long recent = stepStart - watchLength.toNanos() / 2;
        long wanted = wantedAfter;
        long moment = wanted - recent > 0 ? wanted : recent;
        String served = discovery.version(kind, moment);
        if (served == null) {
            // The kind is known to be absent only as of that moment.
            stepStart = moment + 1;
            skipKind(true);
        } else {
            ApiCollection source = ApiCollection.of(connection, kind, served, settings);
            hasLargeObjects = false;
            String listed = list(source, "");
            nextView.change(editor -> editor.readable(kind.kind(), true));
            position = new Position(source, listed);
            hasListed = true;
            read();
        }
    }

    private boolean mayResume(Position from) throws IOException {
        if (gap != null) {
            long stored = from.source().storeVersion(WATCH_LATENESS);
            if (!gap.allowsResuming(Checkpoint.number(from.resourceVersion()), stored, System.nanoTime())) {
                listAgain();
            }
            gap = null;
        }
        if (isAheadOfStore) {
            report("listing again, in case etcd was restored from a backup");
        }
        return !isAheadOfStore;
    }

    private void refused(ApiException refusal) {
        String plural = kind.plural();
        boolean optional = kind.presence() != WatchedKind.Presence.REQUIRED;
        if (refusal.isGone()) {
            fail("the watch fell too far behind, so the objects are being listed again");
            position = null;
            backOff();
        } else if (refusal.isNotFound() && optional) {
            skipKind(true);
        } else if (refusal.isUnauthorized()) {
            retryAfter(refusal);
        } else if (kind.workloadKind() instanceof CustomKind
                || (optional
                        && !hasListed
                        && (refusal.isForbidden() || kind.presence() == WatchedKind.Presence.CUSTOM))) {
            // One operator's broken conversion webhook must not make the whole view stale.
            report("continuing without " + plural + ": " + refusal.getMessage());
            skipKind(false);
        } else {
            retryAfter(refusal);
        }
    }

    /** Goes on without a kind that is absent or unreadable. Either may change, so the kind is retried later. */
    private void skipKind(boolean absent) {
        if (hasListed) {
            nextView.removeAll(nextView.beforeListing(kind.kind(), ""));
        }
        hasListed = false;
        position = null;
        nextView.change(editor -> editor.readable(kind.kind(), absent));
        read();
        try {
            var unused = wakeUps.tryAcquire(watchLength.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    /**
     * Writes over the old objects as the new ones arrive: a second copy of a large cluster would not fit.
     *
     * @param namespace empty for all
     * @return the list's resource version
     */
    private String list(ApiCollection source, String namespace) throws IOException {
        Set<ObjectKey> unlisted = nextView.beforeListing(kind.kind(), namespace);
        ApiCollection.Page page = new ApiCollection.Page("", "");
        do {
            page = source.page(page.next(), LIST_TIMEOUT, parser -> {
                long start = parser.currentLocation().getCharOffset();
                Stored stored = StoredObjects.readWatched(kind, parser);
                unlisted.remove(stored.key());
                store(stored, parser.currentLocation().getCharOffset() - start);
            });
        } while (!page.next().isEmpty());
        if (page.resourceVersion().isEmpty()) {
            throw new IOException("its list has no resource version to watch from");
        }
        nextView.removeAll(unlisted);
        return page.resourceVersion();
    }

    private void store(Stored stored, long characters) {
        if (characters > LARGE_OBJECT_CHARACTERS) {
            hasLargeObjects = true;
        }
        UnreadableObject lacking = nextView.store(stored.key(), stored.object());
        if (lacking != null) {
            boolean hasFault = lacking.reason() == UnreadableObject.Reason.FAILED;
            problems.accept("continuing without " + UnreadableObjects.describe(lacking)
                    + (hasFault ? ": " + StringEscapeUtils.escapeJava(stored.problem()) : ""));
        }
    }

    private void watch(Position from) throws IOException {
        long start = System.nanoTime();
        boolean ranItsCourse = false;
        try (ResponseStream events =
                        from.source().watch(from.resourceVersion(), watchLength, watchLength.plus(WATCH_LATENESS));
                JsonParser parser = open(events)) {
            while (!isAheadOfStore && awaitEvent(events, parser)) {
                position = new Position(from.source(), readEvent(parser));
                heard();
            }
            // Only a full-length watch proves that nothing changed: a server that is stopping ends them at once.
            ranItsCourse = System.nanoTime() - start >= watchLength.toNanos() / 2;
        } catch (JsonProcessingException e) {
            throw new IOException("a watch was cut off");
        } finally {
            // A connection that froze is noticed only after the watch should have ended.
            long lasted = Math.min(System.nanoTime() - start, watchLength.toNanos());
            gap = ranItsCourse ? null : new WatchGap(start + lasted);
        }
        if (ranItsCourse) {
            heard();
        } else {
            backOff();
        }
    }

    /** Making a parser already waits for the first bytes. */
    private JsonParser open(ResponseStream events) throws IOException {
        failure = null;
        awaited = events;
        try {
            return Json.STORED.createParser(events);
        } finally {
            awaited = null;
        }
    }

    private boolean awaitEvent(ResponseStream events, JsonParser parser) throws IOException {
        awaited = events;
        try {
            return parser.nextToken() == JsonToken.START_OBJECT;
        } finally {
            awaited = null;
        }
    }

    /** Applies one event and returns its resource version. */
    private String readEvent(JsonParser parser) throws IOException {
        long start = parser.currentLocation().getCharOffset();
        WatchEvent event = WatchEvent.read(parser, kind);
        if (event.type().equals("DELETED")) {
            nextView.store(event.stored().key(), null);
        } else if (!event.type().equals("BOOKMARK")) {
            store(event.stored(), parser.currentLocation().getCharOffset() - start);
        }
        return event.stored().resourceVersion();
    }

    private void heard() {
        confirmedAt = System.nanoTime();
        synced = true;
    }

    private void read() {
        failure = null;
        gap = null;
        isAheadOfStore = false;
        readAt = stepStart;
        heard();
    }

    private void retryAfter(IOException problem) {
        fail(ApiException.brief(problem));
        report(describe(problem));
        backOff();
    }

    private void fail(String reason) {
        failure = "its watch of " + kind.plural() + " has failed (" + reason + ")";
    }

    private void report(String problem) {
        if (!problem.equals(lastProblem) && !Thread.currentThread().isInterrupted()) {
            problems.accept(problem);
        }
        lastProblem = problem;
    }

    private void backOff() {
        DaemonThreads.pause(Duration.ofMillis(ThreadLocalRandom.current().nextLong(retryMillis / 2, retryMillis)));
        retryMillis = Math.min(LAST_RETRY_MILLIS, 2 * retryMillis);
    }
}
