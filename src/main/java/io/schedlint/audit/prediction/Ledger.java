package io.schedlint.audit.prediction;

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

/** The open predictions and the record of the settled ones, each bounded. One thread looks; any may do the rest. */
public final class Ledger {
    static final int MOST_OPEN = 2000;
    static final int MOST_NAMESPACES = 2000;
    static final int MOST_CONTRADICTIONS = 50;

    private final Instant since;
    private final Consumer<Settlement> listener;
    private final Map<Prediction.Version, Watch> open = new ConcurrentHashMap<>();
    private final Map<String, Score> namespaces = new LinkedHashMap<>();
    private final Deque<Settlement> contradictions = new ArrayDeque<>();
    private Score score = Score.NONE;
    private long unfollowed;

    /** @param listener hears of each settlement, on the thread that looks */
    public Ledger(Instant since, Consumer<Settlement> listener) {
        this.since = since;
        this.listener = listener;
    }

    /** A request that is retried counts once. */
    public synchronized void expect(Prediction prediction, ClusterView newest) {
        if (open.size() >= MOST_OPEN) {
            unfollowed++;
            return;
        }
        open.computeIfAbsent(prediction.version(), unused -> new Watch(prediction))
                .notice(newest);
    }

    public void notice(ClusterView view) {
        open.values().forEach(watch -> watch.notice(view));
    }

    /**
     * Settles what can be settled. Each kind has a watch of its own, so a view may show a pod before the label that let it
     * in: a contradiction counts only if a view that has caught up shows it too.
     *
     * @param caughtUp gives such a view, or null if there is none to be had
     */
    public void look(ClusterView view, Instant now, Supplier<@Nullable ClusterView> caughtUp) {
        Map<Prediction.Version, Watch> disputed = new LinkedHashMap<>();
        open.forEach((version, watch) -> {
            Settlement found = lookAt(version, watch, view, now);
            if (found != null && found.fate() != Fate.CONTRADICTED) {
                settle(version, found);
                return;
            }
            if (found != null) {
                disputed.put(version, watch);
            }
            if (watch.hasLapsed(now)) {
                open.remove(version);
            }
        });
        ClusterView current = disputed.isEmpty() ? null : caughtUp.get();
        if (current != null) {
            disputed.forEach((version, watch) -> {
                Settlement found = lookAt(version, watch, current, now);
                if (found != null) {
                    settle(version, found);
                }
            });
        }
    }

    public synchronized TrackRecord record() {
        return new TrackRecord(
                since, open.size(), unfollowed, score, new TreeMap<>(namespaces), List.copyOf(contradictions));
    }

    /** One that cannot be looked at must not stand in the way of the others again. */
    private @Nullable Settlement lookAt(Prediction.Version version, Watch watch, ClusterView view, Instant now) {
        try {
            return watch.look(view, now);
        } catch (RuntimeException e) {
            open.remove(version);
            throw e;
        }
    }

    private void settle(Prediction.Version version, Settlement settlement) {
        open.remove(version);
        count(settlement);
        listener.accept(settlement);
    }

    private synchronized void count(Settlement settlement) {
        score = score.plus(settlement);
        String namespace = settlement.workload().namespace();
        namespaces.put(
                namespace,
                Objects.requireNonNullElse(namespaces.remove(namespace), Score.NONE)
                        .plus(settlement));
        if (namespaces.size() > MOST_NAMESPACES) {
            namespaces.remove(namespaces.keySet().iterator().next());
        }
        if (settlement.fate() == Fate.CONTRADICTED) {
            contradictions.addFirst(settlement);
        }
        if (contradictions.size() > MOST_CONTRADICTIONS) {
            contradictions.removeLast();
        }
    }
}
