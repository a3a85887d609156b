package io.schedlint.server.http;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Measures the time of one review. On a large cluster a full garbage collection stops the server for as long as a review's
 * whole budget. Such pauses therefore do not count against the budget, but only against the limit, which comes from the API
 * server's timeout.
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

    /** Returns a value of {@link System#nanoTime}. */
    long startedAt() {
        return start;
    }

    Duration elapsed() {
        return Duration.ofNanos(nanoTime.getAsLong() - start);
    }

    /** Returns the elapsed time without the garbage collection pauses. */
    Duration spent() {
        return elapsed().minusMillis(pausedMillis.getAsLong() - pausedAtStart);
    }

    /** Returns the time until that much is {@link #spent} or the limit is reached, whichever is first. */
    Duration leftOf(Duration allowed) {
        Duration own = allowed.minus(spent());
        Duration inAll = limit.minus(elapsed());
        return own.compareTo(inAll) < 0 ? own : inAll;
    }

    /**
     * Runs the work with the time that is left, or returns null if none is. The work's own deadline does not know of pauses,
     * so it is run again if it ran out of time and pauses took most of that time.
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
