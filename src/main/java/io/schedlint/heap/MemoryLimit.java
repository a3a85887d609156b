package io.schedlint.heap;

import com.sun.management.ThreadMXBean;
import io.schedlint.engine.simulation.Deadline;
import java.lang.management.ManagementFactory;
import java.util.function.LongSupplier;

/**
 * Stops the review on this thread before it holds too much memory. The JVM cannot say what a thread holds, but that is at
 * most what it has allocated, and at most what the heap has grown by. Garbage counts until it is collected, so the launcher
 * keeps the eden space smaller than the limit.
 */
public final class MemoryLimit {
    public static final int REVIEW_MIB = 64;

    /** Reading the heap's size takes a lock, so it is skipped until a review has allocated this much. */
    private static final long UNWATCHED_BYTES = 8 << 20;

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private final long mostMib;
    private final LongSupplier heapInUse;
    private final long allocatedBefore = THREADS.getCurrentThreadAllocatedBytes();
    private long lowestInUse = Long.MAX_VALUE;

    public MemoryLimit(long mostMib) {
        this(
                mostMib,
                () -> Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
    }

    MemoryLimit(long mostMib, LongSupplier heapInUse) {
        this.mostMib = mostMib;
        this.heapInUse = heapInUse;
    }

    public void check() {
        long allocated = THREADS.getCurrentThreadAllocatedBytes() - allocatedBefore;
        if (allocated < UNWATCHED_BYTES) {
            return;
        }
        if (HeapWatch.isShort()) {
            throw new Deadline.OutOfTime("the memory that is free");
        }
        long inUse = heapInUse.getAsLong();
        lowestInUse = Math.min(lowestInUse, inUse);
        if (Math.min(allocated, UNWATCHED_BYTES + inUse - lowestInUse) > mostMib << 20) {
            throw new Deadline.OutOfTime(mostMib + " MiB of memory");
        }
    }
}
