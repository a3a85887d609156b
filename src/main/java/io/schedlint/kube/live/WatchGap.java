package io.schedlint.kube.live;

import java.time.Duration;

/**
 * A time in which a watch was cut off. etcd may have been restored from a backup in it. The API server
 * lets such a watch go on from a version that the store has lost, and never says so.
 *
 * @param since the {@link System#nanoTime} from which the API server may have been down
 */
record WatchGap(long since) {
    /** A restore stops every API server for longer than this. To move on to another one takes less. */
    private static final Duration SHORTEST_RESTORE = Duration.ofSeconds(2);

    /** After a long one the versions prove nothing, because new writes soon take a restored store past the lost ones. */
    boolean allowsResuming(long watchedVersion, long storeVersion, long now) {
        return storeVersion >= watchedVersion && now - since < SHORTEST_RESTORE.toNanos();
    }
}
