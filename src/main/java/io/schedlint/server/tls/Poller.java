package io.schedlint.server.tls;

import io.schedlint.kube.api.DaemonThreads;
import java.time.Duration;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Repeats a task on a thread of its own. A problem is reported once, however many times in a row the task fails with it. */
final class Poller implements AutoCloseable {
    private final Runnable task;
    private final Consumer<String> problems;
    private final ScheduledThreadPoolExecutor timer;
    private final AtomicBoolean ranEarly = new AtomicBoolean();
    private String lastProblem = "";

    Poller(String threadName, Runnable task, Consumer<String> problems) {
        this.task = task;
        this.problems = problems;
        timer = new ScheduledThreadPoolExecutor(
                1, DaemonThreads.named(threadName), new ThreadPoolExecutor.DiscardPolicy());
    }

    void start(Duration delay, Duration interval) {
        var unused =
                timer.scheduleWithFixedDelay(this::run, delay.toMillis(), interval.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Runs the task ahead of its turn, without waiting for it. Further calls do nothing until the pause after it ends. */
    void runEarly(Duration pause) {
        if (ranEarly.compareAndSet(false, true)) {
            timer.execute(() -> {
                run();
                var unused = timer.schedule(() -> ranEarly.set(false), pause.toMillis(), TimeUnit.MILLISECONDS);
            });
        }
    }

    synchronized void run() {
        try {
            task.run();
            lastProblem = "";
        } catch (RuntimeException e) {
            String problem = String.valueOf(e.getMessage());
            if (!problem.equals(lastProblem) && !timer.isShutdown()) {
                problems.accept(problem);
            }
            lastProblem = problem;
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
