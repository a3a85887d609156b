package io.schedlint.kube.live;

import io.schedlint.kube.api.DaemonThreads;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Shares one run of a task among all callers that need it to start after a given moment. Runs never overlap. */
final class SharedWork<T> implements AutoCloseable {
    interface Work<T> {
        /** May complete the result before it returns. */
        void run(long start, CompletableFuture<T> result);
    }

    private record Round<T>(long start, CompletableFuture<T> result) {}

    private final Work<T> work;
    private final Duration pace;
    private final ExecutorService thread;
    private @Nullable Round<T> latest;
    private @Nullable CompletableFuture<T> next;

    /** @param pace the shortest time from the start of one round to that of the next */
    SharedWork(String name, Duration pace, Work<T> work) {
        this.work = work;
        this.pace = pace;
        thread = Executors.newSingleThreadExecutor(DaemonThreads.named(name));
    }

    /** The result of a round that starts after that {@link System#nanoTime}. Each caller gets its own future. */
    synchronized CompletableFuture<T> after(long moment) {
        if (latest != null && latest.start() - moment > 0) {
            return latest.result().copy();
        }
        if (next == null) {
            CompletableFuture<T> result = new CompletableFuture<>();
            thread.execute(() -> run(result));
            next = result;
        }
        return next.copy();
    }

    private void run(CompletableFuture<T> result) {
        long start;
        synchronized (this) {
            start = System.nanoTime();
            latest = new Round<>(start, result);
            next = null;
        }
        work.run(start, result);
        Duration rest = pace.minusNanos(System.nanoTime() - start);
        if (!rest.isNegative()) {
            DaemonThreads.pause(rest);
        }
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
