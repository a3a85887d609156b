package io.schedlint.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.model.Effort;
import io.schedlint.testing.Io;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ReviewQueuesTest {
    private final ReviewQueues queues = new ReviewQueues(2);
    private final CountDownLatch release = new CountDownLatch(1);

    /** Spends its effort, and in the long queue then holds the thread. */
    private final class Job implements ReviewQueues.Job {
        final CompletableFuture<String> end = new CompletableFuture<>();
        final CompletableFuture<Void> inLongQueue = new CompletableFuture<>();
        final long effort;

        Job(long effort) {
            this.effort = effort;
            queues.start(ReviewQueues.Tier.FIRST, this);
        }

        @Override
        public Runnable attempt(ReviewQueues.Tier tier) {
            if (tier == ReviewQueues.Tier.LONG) {
                inLongQueue.complete(null);
                try {
                    release.await();
                } catch (InterruptedException closed) {
                    Thread.currentThread().interrupt();
                }
            }
            for (long spent = 0; spent < effort; spent += 1000) {
                Effort.spend(1000);
            }
            return () -> end.complete(tier.name());
        }

        @Override
        public String namespace() {
            return "shop";
        }

        @Override
        public boolean isWanted() {
            return !end.isDone();
        }

        @Override
        public void shed() {
            end.complete("shed");
        }

        @Override
        public void failed(Throwable cause) {
            end.completeExceptionally(cause);
        }
    }

    @AfterEach
    void close() {
        queues.close();
    }

    private static void assertEnds(Job job, String how) {
        assertThat(job.end).succeedsWithin(Duration.ofMinutes(1)).isEqualTo(how);
    }

    @Test
    void cheapAndMiddlingJobsPassCostlyOnes() {
        List<Job> costly = Stream.generate(() -> new Job(5_000_000)).limit(20).toList();

        assertEnds(new Job(10_000), "FIRST");
        assertEnds(new Job(200_000), "SHORT");
        assertThat(costly).noneMatch(job -> job.end.isDone());

        release.countDown();
        costly.forEach(job -> assertEnds(job, "LONG"));
    }

    @Test
    void aFullQueueShedsAndCheapJobsStillPass() {
        new Job(5_000_000).inLongQueue.join();
        List<Job> costly = Stream.generate(() -> new Job(5_000_000))
                .limit(ReviewQueues.MOST_WAITING + 1)
                .toList();

        Io.await("one to be shed")
                .until(() -> costly.stream().anyMatch(job -> job.end.getNow("").equals("shed")));
        assertEnds(new Job(10_000), "FIRST");
    }

    @Test
    void aJobThatNobodyWaitsForGivesUpItsThread() {
        release.countDown();
        Job endless = new Job(Long.MAX_VALUE);
        endless.inLongQueue.join();
        Job next = new Job(5_000_000);

        endless.end.complete("timed out");

        assertEnds(next, "LONG");
    }
}
