package io.schedlint.kube.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SharedWorkTest {
    private final Semaphore started = new Semaphore(0);
    private final Semaphore mayEnd = new Semaphore(0);
    private final AtomicInteger count = new AtomicInteger();
    private final SharedWork<Integer> rounds = new SharedWork<>("test", Duration.ZERO, (start, result) -> {
        started.release();
        mayEnd.acquireUninterruptibly();
        result.complete(count.incrementAndGet());
    });

    @AfterEach
    void close() {
        rounds.close();
    }

    @Test
    void thoseWhoComeDuringARoundShareTheNextUnlessTheirMomentWasBeforeIt() {
        long early = System.nanoTime() - 1;
        CompletableFuture<Integer> first = rounds.after(early);
        started.acquireUninterruptibly();
        CompletableFuture<Integer> delayed = rounds.after(early);
        List<CompletableFuture<Integer>> later = Stream.generate(() -> rounds.after(System.nanoTime()))
                .limit(200)
                .toList();
        mayEnd.release(2);

        assertThat(List.of(first.join(), delayed.join())).containsOnly(1);
        assertThat(later).extracting(CompletableFuture::join).containsOnly(2);
    }

    @Test
    void oneWhoGivesUpLeavesTheOthersWaiting() {
        long moment = System.nanoTime() - 1;
        CompletableFuture<Integer> patient = rounds.after(moment);
        rounds.after(moment).complete(-1);
        mayEnd.release();

        assertThat(patient.join()).isEqualTo(1);
    }
}
