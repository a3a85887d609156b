package io.schedlint.webhook.http;

import io.schedlint.kube.InputException;
import io.schedlint.kube.live.Daemons;
import io.schedlint.kube.live.ViewSource;
import io.schedlint.webhook.record.Recorder;
import io.schedlint.webhook.review.BadReviewException;
import io.schedlint.webhook.review.Reply;
import io.schedlint.webhook.review.Reply.Reason;
import io.schedlint.webhook.review.ReviewRequest;
import io.schedlint.webhook.review.Reviewer;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Hands each review to a worker, and a provisional one again once the view has caught up. One that finds the workers'
 * queue full, or outlasts its time, is admitted unjudged.
 */
public final class Dispatcher implements AutoCloseable {

    /** How long past the budget the engine's own {@code unknown} is awaited. */
    private static final Duration GRACE = Duration.ofMillis(100);

    private static final Duration LONGEST_WAIT = Duration.ofSeconds(4);
    private static final int QUEUED_REVIEWS = 256;

    private final Reviewer reviewer;
    private final ViewSource views;
    private final Recorder recorder;
    private final Duration configuredBudget;
    private final Semaphore bodyAllowance = new Semaphore(BodyReader.SHARED_BYTES);
    private final ThreadPoolExecutor workers =
            pool("review", Math.min(4, Runtime.getRuntime().availableProcessors() + 1));
    /** One at a time: parsed, a large body takes many times its size. */
    private final ThreadPoolExecutor largeBodyWorker = pool("large-review", 1);

    public Dispatcher(Reviewer reviewer, ViewSource views, Recorder recorder, Duration budget) {
        this.reviewer = reviewer;
        this.views = views;
        this.recorder = recorder;
        this.configuredBudget = budget;
    }

    private static ThreadPoolExecutor pool(String name, int threads) {
        return new ThreadPoolExecutor(
                threads, threads, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(QUEUED_REVIEWS), Daemons.named(name));
    }

    private ThreadPoolExecutor poolFor(byte[] body) {
        return body.length <= BodyReader.SMALL_BYTES ? workers : largeBodyWorker;
    }

    CompletionStage<Answer> receive(RoutingContext exchange, @Nullable String timeout) {
        Call call = new Call(exchange, limit(timeout, configuredBudget.plus(LONGEST_WAIT)));
        new BodyReader(exchange, bodyAllowance, call::begin).start();
        return call.answer;
    }

    /** The API server rounds the time that it has left up to whole seconds, so only half of it is counted on. */
    static Duration limit(@Nullable String timeout, Duration otherwise) {
        if (timeout == null || !timeout.endsWith("s")) {
            return otherwise;
        }
        try {
            Duration half = Duration.ofMillis(500L * Integer.parseUnsignedInt(timeout, 0, timeout.length() - 1, 10));
            return half.isNegative() || half.isZero() ? otherwise : half;
        } catch (NumberFormatException notSeconds) {
            return otherwise;
        }
    }

    private static Duration shorter(Duration one, Duration other) {
        return one.compareTo(other) < 0 ? one : other;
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
        private final Duration limit;
        private final Duration budget;
        private long start;
        private long timer;
        /** The budget, or the whole limit once it waits for the view. */
        private volatile Duration allowed;

        private volatile @Nullable Runnable queued;
        private volatile boolean ended;

        Call(RoutingContext exchange, Duration limit) {
            this.exchange = exchange;
            this.limit = limit;
            budget = shorter(configuredBudget, limit);
            allowed = budget;
        }

        void begin(BodyReader.Outcome outcome, byte[] body) {
            start = System.nanoTime();
            switch (outcome) {
                case TOO_LARGE -> refuse(413, "the body is larger than " + (BodyReader.MAX_BYTES >> 20) + " MiB");
                case START_ONLY -> shed(ReviewRequest.uidOf(body));
                case WHOLE -> handOver(body);
            }
        }

        private void handOver(byte[] body) {
            watchTime(ReviewRequest.uidOf(body));
            ThreadPoolExecutor pool = poolFor(body);
            exchange.addEndHandler(end -> {
                ended = true;
                exchange.vertx().cancelTimer(timer);
                // Nobody waits for it any more, and its body no longer counts against the allowance.
                pool.remove(queued);
            });
            enqueue(body, request -> reviewer.review(request, budget.minus(elapsed())));
        }

        private void enqueue(byte[] body, Function<ReviewRequest, Reply> look) {
            Runnable task = () -> review(body, look);
            queued = task;
            try {
                poolFor(body).execute(task);
            } catch (RejectedExecutionException full) {
                shed(ReviewRequest.uidOf(body));
            }
        }

        private void watchTime(@Nullable String uid) {
            long left = allowed.plus(GRACE).minus(elapsed()).toMillis();
            if (left > 0) {
                timer = exchange.vertx().setTimer(left, fired -> watchTime(uid));
            } else {
                timeOut(uid);
            }
        }

        private void review(byte[] body, Function<ReviewRequest, Reply> look) {
            try {
                Reply reply = look.apply(ReviewRequest.parse(body));
                // Nobody acts on the replies of the warm-up, and there are thousands.
                if (reply.provisional() && !reply.uid().equals(Recorder.WARM_UP_UID)) {
                    confirm(body);
                } else {
                    send(reply);
                }
            } catch (BadReviewException e) {
                refuse(400, String.valueOf(e.getMessage()));
            } catch (InputException e) {
                failOpen(ReviewRequest.uidOf(body), Reason.UNREADABLE, String.valueOf(e.getMessage()), null);
            } catch (RuntimeException | Error e) {
                failOpen(ReviewRequest.uidOf(body), Reason.INTERNAL, "it failed, and its log says how", e);
            }
        }

        /** No thread waits, and only the body is kept meanwhile: parsed, it would take many times its size. */
        private void confirm(byte[] body) {
            allowed = limit;
            Duration left = limit.minus(elapsed());
            // The rest is for judging again.
            long wait = shorter(LONGEST_WAIT, left.minus(left.dividedBy(4))).toMillis();
            var unused = views.catchUp(start)
                    .completeOnTimeout(
                            Optional.of("it did not catch up in " + wait + " ms"), wait, TimeUnit.MILLISECONDS)
                    .thenAccept(doubt -> {
                        if (!ended) {
                            enqueue(
                                    body,
                                    request -> reviewer.reviewAgain(
                                            request, shorter(budget, limit.minus(elapsed())), doubt.orElse(null)));
                        }
                    });
        }

        private void timeOut(@Nullable String uid) {
            String detail = "time ran out after " + allowed.toMillis() + " ms, so the verdict is unknown [time-budget]";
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
