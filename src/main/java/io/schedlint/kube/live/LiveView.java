package io.schedlint.kube.live;

import io.schedlint.cluster.ClusterView;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.api.DaemonThreads;
import io.schedlint.kube.api.Discovery;
import io.schedlint.kube.read.KindSet;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.model.Kind;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.settings.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jboss.logging.Logger;

/** The view of a running cluster. One {@link Reflector} per kind writes the next view, and a thread publishes it. */
public final class LiveView implements ViewSource, AutoCloseable {
    private static final Logger LOG = Logger.getLogger(LiveView.class);
    private static final Duration TICK = Duration.ofMillis(200);
    private static final long SHORTEST_REST_MILLIS = 25;
    private static final long LONGEST_REST_MILLIS = 400;
    private static final Duration REPEATED_PROBLEM = Duration.ofSeconds(30);
    /** Catching up takes one call per kind, so this interval limits the load that denials put on the API server. */
    private static final Duration CATCH_UP_PACE = Duration.ofMillis(200);

    /** @param confirmedAt the {@link System#nanoTime} up to which the view is known to be current for every kind */
    private record Published(ClusterView view, boolean synced, long confirmedAt) {}

    private final NextView nextView;
    private final List<Reflector> reflectors = new ArrayList<>();
    private final List<Thread> threads = new ArrayList<>();
    private final Duration staleAfter;
    private final Map<String, Long> recentProblems = new HashMap<>();
    private final Object publishing = new Object();
    private final SharedWork<Optional<String>> catchUps = new SharedWork<>("catch-up", CATCH_UP_PACE, this::catchUpAll);
    private final ExecutorService catchers = Executors.newCachedThreadPool(DaemonThreads.named("catch-up-kind"));
    private final List<Consumer<ClusterView>> listeners = new CopyOnWriteArrayList<>();
    private volatile Published published;

    private LiveView(Connection connection, Settings settings) {
        nextView = new NextView(settings.cluster());
        staleAfter = Duration.ofSeconds(settings.staleAfterSeconds());
        published = new Published(nextView.build(), false, System.nanoTime());
        Discovery discovery = new Discovery(connection::get);
        for (WatchedKind kind : KindSet.under(settings.cluster()).all()) {
            Reflector reflector = new Reflector(kind, connection, discovery, settings, nextView, this::logProblem);
            reflectors.add(reflector);
            threads.add(DaemonThreads.named("follow-" + kind.plural()).newThread(reflector));
        }
        threads.add(DaemonThreads.named("publish-view").newThread(this::keepPublishing));
    }

    /** Returns at once. The view keeps retrying for as long as the cluster is unreachable. */
    public static LiveView start(Connection connection, Settings settings) {
        LiveView view = new LiveView(connection, settings);
        view.threads.forEach(Thread::start);
        return view;
    }

    @Override
    public ClusterView view() {
        return published.view();
    }

    /** Computed on each call, so that the view goes stale even if its own threads are stuck. */
    @Override
    public State state() {
        if (!published.synced()) {
            return State.SYNCING;
        }
        return age().compareTo(staleAfter) > 0 ? State.STALE : State.CURRENT;
    }

    @Override
    public Duration age() {
        return Duration.ofNanos(System.nanoTime() - published.confirmedAt());
    }

    @Override
    public void onChange(Consumer<ClusterView> listener) {
        listeners.add(listener);
    }

    @Override
    public void onUnplaced(Consumer<Pod> listener) {
        nextView.onUnplaced(listener);
    }

    @Override
    public boolean canLag() {
        return true;
    }

    @Override
    public Optional<String> failure() {
        return reflectors.stream()
                .flatMap(reflector -> reflector.failure().stream())
                .findFirst();
    }

    @Override
    public CompletableFuture<Optional<String>> catchUp(long moment) {
        Optional<String> failure = failure();
        return failure.isPresent() ? CompletableFuture.completedFuture(failure) : catchUps.after(moment);
    }

    /** Checks all kinds in parallel, because a consistent read of a quiet kind can take the API server 100 ms. */
    private void catchUpAll(long moment, CompletableFuture<Optional<String>> uncertainty) {
        CompletableFuture<?>[] kinds = reflectors.stream()
                .map(reflector -> new CatchUp(
                        reflector, nextView, view().count(reflector.kind().kind()), moment))
                .map(kind -> CompletableFuture.supplyAsync(kind::await, catchers)
                        .thenAccept(found -> found.ifPresent(reason -> uncertainty.complete(found))))
                .toArray(CompletableFuture<?>[]::new);
        try {
            CompletableFuture.allOf(kinds).join();
            // Publish from this thread, because the publishing thread may be asleep.
            if (!uncertainty.isDone() && publish()) {
                uncertainty.complete(Optional.empty());
            }
        } catch (CompletionException e) {
            logProblem("cannot confirm that the copy of the cluster is up to date: " + e.getCause());
        }
        uncertainty.complete(Optional.of("the update failed, and schedlint's log says why"));
    }

    /** Halves the memory of the largest namespaces when the heap is full. Returns false if all of them are small. */
    public boolean shrink() {
        List<String> namespaces = nextView.lowerNamespaceLimit();
        if (!namespaces.isEmpty()) {
            LOG.warn(
                    "the heap is full, so schedlint keeps only some objects of the largest namespaces, and their verdicts are unknown: "
                            + String.join(", ", namespaces));
            // The dropped objects cannot be collected until a view is built without them.
            if (!publish()) {
                nextView.build();
            }
        }
        return !namespaces.isEmpty();
    }

    private void keepPublishing() {
        State logged = State.SYNCING;
        try {
            while (true) {
                nextView.awaitChange(TICK);
                long start = System.nanoTime();
                publish();
                State state = state();
                if (state != logged) {
                    logState(state);
                    logged = state;
                }
                // A single change is published at once. Under constant changes, this uses about a tenth of a core.
                long spent = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
                Thread.sleep(Math.max(SHORTEST_REST_MILLIS, Math.min(LONGEST_REST_MILLIS, 9 * spent)));
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean publish() {
        long confirmedAt = System.nanoTime();
        for (Reflector reflector : reflectors) {
            if (!reflector.isSynced()) {
                return false;
            }
            long heard = reflector.confirmedAt();
            confirmedAt = heard - confirmedAt < 0 ? heard : confirmedAt;
        }
        try {
            synchronized (publishing) {
                ClusterView view = nextView.build().warm();
                published = new Published(view, true, confirmedAt);
                listeners.forEach(listener -> listener.accept(view));
            }
            return true;
        } catch (RuntimeException e) {
            if (isNew(e.toString())) {
                LOG.error("cannot build the copy of the cluster", e);
            }
            return false;
        }
    }

    private void logState(State state) {
        if (state == State.STALE) {
            LOG.warnf(
                    "the copy of the cluster is stale after %d s: every verdict is unknown until it recovers",
                    age().toSeconds());
        } else {
            LOG.infof(
                    "the copy of the cluster is up to date: %d nodes, %d pods",
                    view().count(Kind.NODE), view().podCount());
        }
    }

    private void logProblem(String problem) {
        if (isNew(problem)) {
            LOG.warn(problem);
        }
    }

    /** Keeps repeats out of the log: in an outage, every kind fails with the same message. */
    private synchronized boolean isNew(String problem) {
        long now = System.nanoTime();
        recentProblems.values().removeIf(time -> now - time > REPEATED_PROBLEM.toNanos());
        return recentProblems.putIfAbsent(problem, now) == null;
    }

    @Override
    public void close() {
        threads.forEach(Thread::interrupt);
        catchUps.close();
        catchers.shutdownNow();
    }
}
