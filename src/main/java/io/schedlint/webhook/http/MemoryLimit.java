package io.schedlint.webhook.http;

import com.sun.management.ThreadMXBean;
import io.schedlint.engine.placement.Deadline;
import java.lang.management.ManagementFactory;
import java.util.function.LongSupplier;

/**
 * Stops the review on this thread before it holds more than {@value #MOST_MIB} MiB. What it holds cannot be asked, but is at
 * most what it has allocated, and at most what the heap has grown by. Garbage counts only until it is collected.
 */
final class MemoryLimit {
    static final int MOST_MIB = 64;

    /** Asking for the heap's size takes a lock, which most reviews are spared. */
    private static final long UNWATCHED_BYTES = 8 << 20;

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private final LongSupplier heapInUse;
    private final long allocatedBefore = THREADS.getCurrentThreadAllocatedBytes();
    private long lowestInUse = Long.MAX_VALUE;

    MemoryLimit() {
        this(() -> Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
    }

    MemoryLimit(LongSupplier heapInUse) {
        this.heapInUse = heapInUse;
    }

    void check() {
        long allocated = THREADS.getCurrentThreadAllocatedBytes() - allocatedBefore;
        if (allocated < UNWATCHED_BYTES) {
            return;
        }
        if (HeapWatch.isShort()) {
            throw new Deadline.OutOfTime("the memory that is free");
        }
        long inUse = heapInUse.getAsLong();
        lowestInUse = Math.min(lowestInUse, inUse);
        if (Math.min(allocated, UNWATCHED_BYTES + inUse - lowestInUse) > (long) MOST_MIB << 20) {
            throw new Deadline.OutOfTime(MOST_MIB + " MiB of memory");
        }
    }
}
