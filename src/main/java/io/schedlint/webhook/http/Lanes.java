package io.schedlint.webhook.http;

import io.schedlint.heap.MemoryLimit;
import io.schedlint.kube.api.Daemons;
import io.schedlint.model.Effort;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps cheap reviews from waiting behind costly ones. What one costs shows only by trying, so each starts in the fastest
 * lane, and starts afresh in the next when it has spent that lane's {@link Effort}. While it waits it holds only its body.
 */
final class Lanes implements AutoCloseable {
    static final int MOST_WAITING = 256;

    enum Lane {
        /** About a millisecond, which is enough for most reviews. */
        FIRST(50_000),
        SHORT(2_000_000),
        LONG(Long.MAX_VALUE);

        final long effort;

        Lane(long effort) {
            this.effort = effort;
        }
    }

    interface Job {
        /** It may be stopped at any point, so it has no effect itself: it returns what is to be done. */
        Runnable attempt(Lane lane);

        String namespace();

        boolean isWanted();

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

    // In a slow lane the newest goes first: under overload the oldest have too little time left to finish.
    private final FairQueue<Job> shortQueue = new FairQueue<>(MOST_WAITING, true);
    private final FairQueue<Job> longQueue = new FairQueue<>(MOST_WAITING, true);

    private final List<Thread> threads = new ArrayList<>();

    Lanes(int cores) {
        for (int count = Math.min(4, cores); count > 0; count--) {
            threads.add(Daemons.named("review").newThread(() -> serve(Lane.FIRST)));
        }
        threads.add(Daemons.named("short-review").newThread(() -> serve(Lane.SHORT)));
        for (int count = cores > 2 ? 2 : 1; count > 0; count--) {
            threads.add(Daemons.named("long-review").newThread(() -> serve(Lane.LONG)));
        }
        threads.forEach(Thread::start);
    }

    void start(Lane lane, Job job) {
        Job displaced = queue(lane).add(job.namespace(), job);
        if (displaced != null) {
            displaced.shed();
        }
    }

    void forget(Job job) {
        for (Lane lane : Lane.values()) {
            queue(lane).remove(job.namespace(), job);
        }
    }

    private FairQueue<Job> queue(Lane lane) {
        return switch (lane) {
            case FIRST -> firstQueue;
            case SHORT -> shortQueue;
            case LONG -> longQueue;
        };
    }

    private void serve(Lane lane) {
        try {
            while (true) {
                run(lane, queue(lane).take());
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private void run(Lane lane, Job job) {
        if (!job.isWanted()) {
            return;
        }
        long before = Effort.spent();
        MemoryLimit memory = new MemoryLimit(MemoryLimit.REVIEW_MIB);
        Runnable limit = () -> {
            if (Effort.spent() - before > lane.effort || !job.isWanted()) {
                throw new Stopped();
            }
            memory.check();
        };
        try {
            Effort.within(limit, () -> job.attempt(lane)).run();
        } catch (Stopped stopped) {
            if (job.isWanted()) {
                start(lane == Lane.FIRST ? Lane.SHORT : Lane.LONG, job);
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
