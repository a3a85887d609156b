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
        /** The watch of some kind has not been confirmed for too long. */
        STALE
    }

    ClusterView view();

    /** Ask this before {@link #view()}: the view is then at least as new as the answer. */
    State state();

    /** The time since the API server last confirmed that every kind is current. */
    Duration age();

    /** Whether the cluster may have changes that the view is yet to get. */
    default boolean canLag() {
        return false;
    }

    /**
     * Completes once {@link #view()} has every change that was stored before that {@link System#nanoTime}, or else with
     * the reason why it may not. Each caller gets its own future, and must limit how long it waits.
     */
    default CompletableFuture<Optional<String>> catchUp(long moment) {
        return CompletableFuture.completedFuture(Optional.empty());
    }

    /** Why a kind is not being followed, such as a failed watch; empty if nothing has failed. It makes no call. */
    default Optional<String> failure() {
        return Optional.empty();
    }

    /** Calls the listener with each new view, on a thread that it must not block. */
    default void onChange(Consumer<ClusterView> listener) {}

    /** Likewise for each pod without a node that is added or changed, just before the view has it. */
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
