package io.schedlint.server.http;

import io.schedlint.heap.MemoryLimit;
import io.schedlint.kube.api.DaemonThreads;
import io.schedlint.model.Effort;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps cheap reviews from waiting behind costly ones. There are three tiers, each with its own queue and threads. The
 * cost of a review is not known in advance, so it starts in the first tier, and starts again in the next one when it has
 * used up its tier's {@link Effort}. A waiting review holds only its request body.
 */
final class ReviewQueues implements AutoCloseable {
    static final int MOST_WAITING = 256;

    enum Tier {
        /** Allows about a millisecond of work, which is enough for most reviews. */
        FIRST(50_000),
        /** Allows some tens of milliseconds, so that a large workload never waits for one that takes its whole budget. */
        SHORT(2_000_000),
        LONG(Long.MAX_VALUE);

        final long effort;

        Tier(long effort) {
            this.effort = effort;
        }
    }

    interface Job {
        /** An attempt may be stopped at any point, so it must have no side effects. It returns them as an action. */
        Runnable attempt(Tier tier);

        String namespace();

        boolean isWanted();

        /** Called when the job is dropped from a full queue. */
        void shed();

        void failed(Throwable cause);
    }

    private static final class Stopped extends RuntimeException {
        private static final long serialVersionUID = 1;

        Stopped() {
            super(null, null, false, false);
        }
    }

    private final FairQueue<Job> firstQueue = new FairQueue<>(4 * MOST_WAITING, false);

    // The slower tiers take the newest review first, because under overload the oldest has no time left to finish.
    private final FairQueue<Job> shortQueue = new FairQueue<>(MOST_WAITING, true);
    private final FairQueue<Job> longQueue = new FairQueue<>(MOST_WAITING, true);

    private final List<Thread> threads = new ArrayList<>();

    ReviewQueues(int cores) {
        for (int count = Math.min(4, cores); count > 0; count--) {
            threads.add(DaemonThreads.named("review").newThread(() -> serve(Tier.FIRST)));
        }
        threads.add(DaemonThreads.named("short-review").newThread(() -> serve(Tier.SHORT)));
        for (int count = cores > 2 ? 2 : 1; count > 0; count--) {
            threads.add(DaemonThreads.named("long-review").newThread(() -> serve(Tier.LONG)));
        }
        threads.forEach(Thread::start);
    }

    void start(Tier tier, Job job) {
        Job displaced = queue(tier).add(job.namespace(), job);
        if (displaced != null) {
            displaced.shed();
        }
    }

    void forget(Job job) {
        for (Tier tier : Tier.values()) {
            queue(tier).remove(job.namespace(), job);
        }
    }

    private FairQueue<Job> queue(Tier tier) {
        return switch (tier) {
            case FIRST -> firstQueue;
            case SHORT -> shortQueue;
            case LONG -> longQueue;
        };
    }

    private void serve(Tier tier) {
        try {
            while (true) {
                run(tier, queue(tier).take());
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private void run(Tier tier, Job job) {
        if (!job.isWanted()) {
            return;
        }
        long before = Effort.spent();
        MemoryLimit memory = new MemoryLimit(MemoryLimit.REVIEW_MIB);
        Runnable limit = () -> {
            if (Effort.spent() - before > tier.effort || !job.isWanted()) {
                throw new Stopped();
            }
            memory.check();
        };
        try {
            Effort.within(limit, () -> job.attempt(tier)).run();
        } catch (Stopped stopped) {
            if (job.isWanted()) {
                start(tier == Tier.FIRST ? Tier.SHORT : Tier.LONG, job);
            }
        } catch (RuntimeException | Error e) {
            job.failed(e);
        }
    }

    @Override
    public void close() {
        threads.forEach(Thread::interrupt);
    }
}
