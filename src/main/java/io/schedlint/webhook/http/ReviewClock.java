package io.schedlint.webhook.http;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The time of one review. A full collection on a large cluster stops the server for as long as a whole budget, so the
 * collector's pauses count only against the limit, which is how long the API server waits.
 */
final class ReviewClock {
    private static final List<GarbageCollectorMXBean> COLLECTORS = ManagementFactory.getGarbageCollectorMXBeans();

    private final Duration limit;
    private final LongSupplier nanoTime;
    private final LongSupplier pausedMillis;
    private long start;
    private long pausedAtStart;

    ReviewClock(Duration limit) {
        this(limit, System::nanoTime, ReviewClock::collectingMillis);
    }

    ReviewClock(Duration limit, LongSupplier nanoTime, LongSupplier pausedMillis) {
        this.limit = limit;
        this.nanoTime = nanoTime;
        this.pausedMillis = pausedMillis;
    }

    static long collectingMillis() {
        long millis = 0;
        for (GarbageCollectorMXBean collector : COLLECTORS) {
            millis += collector.getCollectionTime();
        }
        return millis;
    }

    void start() {
        start = nanoTime.getAsLong();
        pausedAtStart = pausedMillis.getAsLong();
    }

    /** As a {@link System#nanoTime}. */
    long startedAt() {
        return start;
    }

    Duration elapsed() {
        return Duration.ofNanos(nanoTime.getAsLong() - start);
    }

    /** Pauses aside. */
    Duration spent() {
        return elapsed().minusMillis(pausedMillis.getAsLong() - pausedAtStart);
    }

    /** Until that much is {@link #spent}, or the limit is reached. */
    Duration leftOf(Duration allowed) {
        Duration own = allowed.minus(spent());
        Duration inAll = limit.minus(elapsed());
        return own.compareTo(inAll) < 0 ? own : inAll;
    }

    /**
     * Gives the work the time that is left. It goes by the wall's clock, so it is done again if pauses took most of that time
     * and it ran out. Null if no time is left.
     */
    <T> @Nullable T within(Duration allowed, Function<Duration, T> work, Predicate<T> ranOut) {
        for (Duration left = leftOf(allowed); left.toMillis() > 0; left = leftOf(allowed)) {
            long pausedBefore = pausedMillis.getAsLong();
            T result = work.apply(left);
            if (!ranOut.test(result) || pausedMillis.getAsLong() - pausedBefore <= left.toMillis() / 2) {
                return result;
            }
        }
        return null;
    }
}
