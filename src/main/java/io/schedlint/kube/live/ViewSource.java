package io.schedlint.kube.live;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.pod.Pod;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Gives the newest view of a cluster, and says how far it can be trusted. No call blocks. */
public interface ViewSource {
    enum State {
        /** The first listing is not complete, and the view is empty. */
        SYNCING,
        CURRENT,
        /** Some kind has not been heard of for too long. */
        STALE
    }

    ClusterView view();

    /** Ask this before {@link #view()}: the view is then at least as new as the answer. */
    State state();

    /** The time since the API server last vouched for every kind. */
    Duration age();

    /** Whether the cluster may have changes that the view is yet to get. */
    default boolean canLag() {
        return false;
    }

    /**
     * Completes once {@link #view()} has every change that was stored before that {@link System#nanoTime}, or else with
     * the reason why this is in doubt. The future is the caller's own, who must bound the wait.
     */
    default CompletableFuture<Optional<String>> catchUp(long moment) {
        return CompletableFuture.completedFuture(Optional.empty());
    }

    /** Tells a listener of each new view, on a thread that must not be held up. */
    default void onChange(Consumer<ClusterView> listener) {}

    /** The same of each pod that comes or changes without a node, a moment before the view has it. */
    default void onUnplaced(Consumer<Pod> listener) {}

    /** A snapshot: it never changes, and so is never stale. */
    static ViewSource fixed(ClusterView view) {
        return new ViewSource() {
            @Override
            public ClusterView view() {
                return view;
            }

            @Override
            public State state() {
                return State.CURRENT;
            }

            @Override
            public Duration age() {
                return Duration.ZERO;
            }
        };
    }
}
