package io.schedlint.webhook.http;

import io.schedlint.kube.InputException;
import io.schedlint.kube.live.Daemons;
import io.schedlint.webhook.record.Recorder;
import io.schedlint.webhook.review.BadReviewException;
import io.schedlint.webhook.review.Reply;
import io.schedlint.webhook.review.Reply.Reason;
import io.schedlint.webhook.review.ReviewRequest;
import io.schedlint.webhook.review.Reviewer;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Hands each review to a worker. One that finds the workers' queue full, or outlasts its budget, is admitted unjudged. */
public final class Dispatcher implements AutoCloseable {

    /** How long past the budget the engine's own {@code unknown} is awaited. */
    private static final Duration GRACE = Duration.ofMillis(100);

    private static final int QUEUED_REVIEWS = 256;

    private final Reviewer reviewer;
    private final Recorder recorder;
    private final Duration configuredBudget;
    private final Semaphore bodyAllowance = new Semaphore(BodyReader.SHARED_BYTES);
    private final ThreadPoolExecutor workers =
            pool("review", Math.min(4, Runtime.getRuntime().availableProcessors() + 1));
    /** One at a time: parsed, a large body takes many times its size. */
    private final ThreadPoolExecutor largeBodyWorker = pool("large-review", 1);

    public Dispatcher(Reviewer reviewer, Recorder recorder, Duration budget) {
        this.reviewer = reviewer;
        this.recorder = recorder;
        this.configuredBudget = budget;
    }

    private static ThreadPoolExecutor pool(String name, int threads) {
        return new ThreadPoolExecutor(
                threads, threads, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(QUEUED_REVIEWS), Daemons.named(name));
    }

    CompletionStage<Answer> receive(RoutingContext exchange, @Nullable String timeout) {
        Call call = new Call(exchange, budget(configuredBudget, timeout));
        new BodyReader(exchange, bodyAllowance, call::begin).start();
        return call.answer;
    }

    /** The API server rounds the time that it has left up to whole seconds, so only half of it is counted on. */
    static Duration budget(Duration configured, @Nullable String timeout) {
        if (timeout == null || !timeout.endsWith("s")) {
            return configured;
        }
        try {
            Duration half = Duration.ofMillis(500L * Integer.parseUnsignedInt(timeout, 0, timeout.length() - 1, 10));
            return half.isNegative() || half.isZero() || half.compareTo(configured) > 0 ? configured : half;
        } catch (NumberFormatException notSeconds) {
            return configured;
        }
    }

    @Override
    public void close() {
        workers.shutdownNow();
        largeBodyWorker.shutdownNow();
    }

    /** One review on its way. It is answered and recorded once, by whichever of its worker and its timer is first. */
    private final class Call {
        private final CompletableFuture<Answer> answer = new CompletableFuture<>();
        private final AtomicBoolean answered = new AtomicBoolean();
        private final RoutingContext exchange;
        private final Duration budget;
        private long start;

        Call(RoutingContext exchange, Duration budget) {
            this.exchange = exchange;
            this.budget = budget;
        }

        void begin(BodyReader.Outcome outcome, byte[] body) {
            start = System.nanoTime();
            switch (outcome) {
                case TOO_LARGE -> refuse(413, "the body is larger than " + (BodyReader.MAX_BYTES >> 20) + " MiB");
                case START_ONLY -> shed(ReviewRequest.uidOf(body));
                case WHOLE -> handOver(body.length <= BodyReader.SMALL_BYTES ? workers : largeBodyWorker, body);
            }
        }

        private void handOver(ThreadPoolExecutor pool, byte[] body) {
            String uid = ReviewRequest.uidOf(body);
            Runnable task = () -> review(body);
            try {
                pool.execute(task);
            } catch (RejectedExecutionException full) {
                shed(uid);
                return;
            }
            long timer = exchange.vertx().setTimer(budget.plus(GRACE).toMillis(), fired -> timeOut(uid));
            exchange.addEndHandler(ended -> {
                exchange.vertx().cancelTimer(timer);
                // Nobody waits for it any more, and its body no longer counts against the allowance.
                pool.remove(task);
            });
        }

        private void review(byte[] body) {
            try {
                ReviewRequest request = ReviewRequest.parse(body);
                send(reviewer.review(request, budget.minus(elapsed())));
            } catch (BadReviewException e) {
                refuse(400, String.valueOf(e.getMessage()));
            } catch (InputException e) {
                failOpen(ReviewRequest.uidOf(body), Reason.UNREADABLE, String.valueOf(e.getMessage()), null);
            } catch (RuntimeException | Error e) {
                failOpen(ReviewRequest.uidOf(body), Reason.INTERNAL, "it failed, and its log says how", e);
            }
        }

        private void timeOut(@Nullable String uid) {
            String detail = "time ran out after " + budget.toMillis() + " ms, so the verdict is unknown [time-budget]";
            failOpen(uid, Reason.TIMEOUT, detail, null);
        }

        private void shed(@Nullable String uid) {
            failOpen(uid, Reason.OVERLOADED, "it has more reviews than it can take", null);
        }

        private void failOpen(@Nullable String uid, Reason reason, String detail, @Nullable Throwable cause) {
            if (uid == null) {
                refuse(400, "the body is no AdmissionReview: it has no request.uid");
            } else {
                send(Reply.failOpen(uid, reason, detail, cause));
            }
        }

        private void send(Reply reply) {
            Answer encoded = Answer.of(reply);
            if (answered.compareAndSet(false, true)) {
                try {
                    recorder.record(reply, System.nanoTime() - start);
                } finally {
                    answer.complete(encoded);
                }
            }
        }

        private void refuse(int status, String reason) {
            if (answered.compareAndSet(false, true)) {
                recorder.recordBadRequest();
                answer.complete(Answer.refusal(status, reason));
            }
        }

        private Duration elapsed() {
            return Duration.ofNanos(System.nanoTime() - start);
        }
    }
}
