package io.schedlint.prediction;

import io.schedlint.cluster.ClusterView;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Holds a bounded number of open and resolved predictions. Thread-safe if only one thread calls {@link #look}. */
public final class PredictionStore {
    static final int MOST_OPEN = 2000;
    static final int MOST_NAMESPACES = 2000;
    static final int MOST_CONTRADICTIONS = 50;

    private final Instant since;
    private final Consumer<ResolvedPrediction> listener;
    private final Map<Prediction.Version, PredictionTracker> open = new ConcurrentHashMap<>();
    private final Map<String, PredictionCounts> namespaces = new LinkedHashMap<>();
    private final Deque<ResolvedPrediction> contradictions = new ArrayDeque<>();
    private PredictionCounts score = PredictionCounts.NONE;
    private long unfollowed;

    /** @param listener is called for each resolved prediction, on the thread that calls {@link #look} */
    public PredictionStore(Instant since, Consumer<ResolvedPrediction> listener) {
        this.since = since;
        this.listener = listener;
    }

    /** A request that is retried counts once. */
    public synchronized void expect(Prediction prediction, ClusterView newest) {
        if (open.size() >= MOST_OPEN) {
            unfollowed++;
            return;
        }
        open.computeIfAbsent(prediction.version(), unused -> new PredictionTracker(prediction))
                .notice(newest);
    }

    public void notice(ClusterView view) {
        open.values().forEach(tracker -> tracker.notice(view));
    }

    /**
     * Resolves the predictions whose outcome is known. Each kind has its own watch, so a view may show a pod before the
     * node label that let it be scheduled. A misprediction therefore counts only if an up-to-date view shows it too.
     *
     * @param caughtUp returns an up-to-date view, or null if none is available
     */
    public void look(ClusterView view, Instant now, Supplier<@Nullable ClusterView> caughtUp) {
        Map<Prediction.Version, PredictionTracker> disputed = new LinkedHashMap<>();
        open.forEach((version, tracker) -> {
            ResolvedPrediction found = lookAt(version, tracker, view, now);
            if (found != null && found.outcome() != PredictionOutcome.CONTRADICTED) {
                settle(version, found);
                return;
            }
            if (found != null) {
                disputed.put(version, tracker);
            }
            if (tracker.hasExpired(now)) {
                open.remove(version);
            }
        });
        ClusterView current = disputed.isEmpty() ? null : caughtUp.get();
        if (current != null) {
            disputed.forEach((version, tracker) -> {
                ResolvedPrediction found = lookAt(version, tracker, current, now);
                if (found != null) {
                    settle(version, found);
                }
            });
        }
    }

    public synchronized PredictionHistory record() {
        return new PredictionHistory(
                since, open.size(), unfollowed, score, new TreeMap<>(namespaces), List.copyOf(contradictions));
    }

    /** Drops a prediction whose check throws, so that it does not block the others again. */
    private @Nullable ResolvedPrediction lookAt(
            Prediction.Version version, PredictionTracker tracker, ClusterView view, Instant now) {
        try {
            return tracker.look(view, now);
        } catch (RuntimeException e) {
            open.remove(version);
            throw e;
        }
    }

    private void settle(Prediction.Version version, ResolvedPrediction resolved) {
        open.remove(version);
        count(resolved);
        listener.accept(resolved);
    }

    private synchronized void count(ResolvedPrediction resolved) {
        score = score.plus(resolved);
        String namespace = resolved.workload().namespace();
        namespaces.put(
                namespace,
                Objects.requireNonNullElse(namespaces.remove(namespace), PredictionCounts.NONE)
                        .plus(resolved));
        if (namespaces.size() > MOST_NAMESPACES) {
            namespaces.remove(namespaces.keySet().iterator().next());
        }
        if (resolved.outcome() == PredictionOutcome.CONTRADICTED) {
            contradictions.addFirst(resolved);
        }
        if (contradictions.size() > MOST_CONTRADICTIONS) {
            contradictions.removeLast();
        }
    }
}
