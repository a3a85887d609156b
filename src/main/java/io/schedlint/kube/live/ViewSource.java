package io.schedlint.kube.live;

import io.schedlint.cluster.ClusterView;
import java.time.Duration;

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
