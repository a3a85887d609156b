package io.schedlint.kube.live;

import java.time.Duration;

/**
 * A period in which a watch was disconnected, and etcd may have been restored from a backup. The API server lets such a
 * watch resume from a resource version that etcd has lost, and reports no error.
 *
 * @param since the {@link System#nanoTime} from which the API server may have been down
 */
record WatchGap(long since) {
    /** A restore stops every API server for longer than this. Failing over to another API server takes less. */
    private static final Duration SHORTEST_RESTORE = Duration.ofSeconds(2);

    /** After a long gap, versions prove nothing: new writes soon take a restored etcd past the lost versions. */
    boolean allowsResuming(long watchedVersion, long storeVersion, long now) {
        return storeVersion >= watchedVersion && now - since < SHORTEST_RESTORE.toNanos();
    }
}
