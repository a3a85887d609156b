package io.schedlint.heap;

import io.schedlint.kube.api.DaemonThreads;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import javax.management.NotificationEmitter;

/**
 * Reacts when the heap is still nearly full after a garbage collection: it stops large reviews, tries to free memory, and
 * otherwise ends the process. Left alone, the JVM would collect garbage for minutes before it gave up.
 */
public final class HeapWatch {
    private static final double FULL = 0.95;
    /** Gives the running reviews time to stop and release their memory. */
    private static final Duration RECHECK_DELAY = Duration.ofMillis(100);

    private static volatile boolean isShort;

    /** Dropped objects stay in memory for as long as a review or an audit still reads an older view. */
    private static final Duration TIME_TO_SHRINK = Duration.ofSeconds(3);

    private static volatile BooleanSupplier shrink = () -> false;
    private static long shrunkAt = System.nanoTime() - TIME_TO_SHRINK.toNanos();

    private HeapWatch() {}

    /** @param attempt is tried before the process is ended, and says whether it has freed anything */
    public static void shrinkBy(BooleanSupplier attempt) {
        shrink = attempt;
    }

    /** @param end is given the message, and must end the process at once */
    public static void start(Consumer<String> end) {
        // Only the old generation supports both kinds of threshold.
        List<MemoryPoolMXBean> pools = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP
                        && pool.isUsageThresholdSupported()
                        && pool.isCollectionUsageThresholdSupported()
                        && pool.getUsage().getMax() > 0)
                .toList();
        pools.forEach(pool ->
                pool.setCollectionUsageThreshold((long) (FULL * pool.getUsage().getMax())));
        long mebibytes = Runtime.getRuntime().maxMemory() >> 20;
        String message =
                "the cluster does not fit in a heap of %d MiB: raise the heap, for example with SCHEDLINT_JAVA_OPTS=-Xmx%dm or the chart's javaOptions, and raise the container's memory limit to match"
                        .formatted(mebibytes, 2 * mebibytes);
        ((NotificationEmitter) ManagementFactory.getMemoryMXBean())
                .addNotificationListener(
                        (notice, unused) -> {
                            isShort = true;
                            DaemonThreads.pause(RECHECK_DELAY);
                            System.gc();
                            if (pools.stream()
                                            .anyMatch(pool ->
                                                    pool.getCollectionUsage().getUsed()
                                                            >= pool.getCollectionUsageThreshold())
                                    && !isShrinking()) {
                                end.accept(message);
                            }
                            isShort = false;
                        },
                        null,
                        null);
    }

    private static synchronized boolean isShrinking() {
        if (System.nanoTime() - shrunkAt < TIME_TO_SHRINK.toNanos()) {
            return true;
        }
        shrunkAt = System.nanoTime();
        return shrink.getAsBoolean();
    }

    static boolean isShort() {
        return isShort;
    }
}
