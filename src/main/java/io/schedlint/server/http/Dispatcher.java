package io.schedlint.server.http;

import io.schedlint.document.InputException;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.kube.live.ViewSource;
import io.schedlint.server.record.Recorder;
import io.schedlint.webhook.BadReviewException;
import io.schedlint.webhook.Reply;
import io.schedlint.webhook.Reply.Reason;
import io.schedlint.webhook.ReviewRequest;
import io.schedlint.webhook.Reviewer;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/**
 * Runs each review on the {@link ReviewQueues}, and runs it again once the view has caught up if its reply is provisional.
 * A review that finds its queue full, or runs out of time, is admitted without a verdict.
 */
public final class Dispatcher implements AutoCloseable {

    /** How long after the budget has run out the engine may still give its own {@code unknown} verdict. */
    private static final Duration GRACE = Duration.ofMillis(100);

    private static final Duration LONGEST_WAIT = Duration.ofSeconds(4);

    private final Reviewer reviewer;
    private final ViewSource views;
    private final Recorder recorder;
    private final Duration configuredBudget;
    private final Semaphore bodyAllowance = new Semaphore(BodyReader.SHARED_BYTES);
    private final ReviewQueues queues = new ReviewQueues(Runtime.getRuntime().availableProcessors());

    public Dispatcher(Reviewer reviewer, ViewSource views, Recorder recorder, Duration budget) {
        this.reviewer = reviewer;
        this.views = views;
        this.recorder = recorder;
        this.configuredBudget = budget;
    }

    CompletionStage<RestResponse<byte[]>> receive(RoutingContext exchange, @Nullable String timeout) {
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
        queues.close();
    }

    /** One review in progress. It is answered and recorded once, by its worker or its timer, whichever is first. */
    private final class Call implements ReviewQueues.Job {
        private final CompletableFuture<RestResponse<byte[]>> answer = new CompletableFuture<>();
        private final AtomicBoolean answered = new AtomicBoolean();
        private final RoutingContext exchange;
        private final ReviewClock clock;
        private final Duration limit;
        private final Duration budget;
        private byte[] body = {};
        private String namespace = "";
        private long timer;

        private volatile BiFunction<ReviewRequest, Duration, Reply> review = reviewer::review;
        /** When the current attempt must end. */
        private volatile Duration due;
        /** When the answer must be sent: after the budget, or after the whole limit if the review waits for the view. */
        private volatile Duration allowed;

        private volatile long waitedNanos;
        private volatile boolean ended;

        Call(RoutingContext exchange, Duration limit) {
            this.exchange = exchange;
            this.limit = limit;
            clock = new ReviewClock(limit);
            budget = shorter(configuredBudget, limit);
            allowed = budget;
            due = budget;
        }

        void begin(BodyReader.Outcome outcome, byte[] received) {
            clock.start();
            body = received;
            switch (outcome) {
                case TOO_LARGE -> refuse(413, "the body is larger than " + (BodyReader.MAX_BYTES >> 20) + " MiB");
                case START_ONLY -> shed();
                case WHOLE -> enqueue();
            }
        }

        @Override
        public Runnable attempt(ReviewQueues.Tier tier) {
            ReviewRequest request = ReviewRequest.parse(body);
            Reply reply = clock.within(due, left -> review.apply(request, left), Reply::wasStoppedBeforeItsVerdict);
            if (reply == null) {
                return this::timeOut;
            }
            return reply.provisional() ? () -> confirm(tier) : () -> send(reply);
        }

        @Override
        public boolean isWanted() {
            return !ended && !answered.get();
        }

        @Override
        public String namespace() {
            return namespace;
        }

        private void enqueue() {
            namespace = ReviewRequest.namespaceOf(body);
            watchTime();
            exchange.addEndHandler(end -> {
                ended = true;
                exchange.vertx().cancelTimer(timer);
                // Nobody waits for the review any more, and its body no longer counts against the memory limit.
                queues.forget(this);
            });
            queues.start(
                    body.length <= BodyReader.SMALL_BYTES ? ReviewQueues.Tier.FIRST : ReviewQueues.Tier.SHORT, this);
        }

        @Override
        public void shed() {
            failOpen(Reason.OVERLOADED, "schedlint is overloaded with reviews", null);
        }

        @Override
        public void failed(Throwable cause) {
            if (cause instanceof BadReviewException) {
                refuse(400, String.valueOf(cause.getMessage()));
            } else if (cause instanceof InputException) {
                failOpen(Reason.UNREADABLE, String.valueOf(cause.getMessage()), null);
            } else if (cause instanceof Deadline.OutOfTime) {
                failOpen(Reason.OVERLOADED, "the request cannot be read within " + cause.getMessage(), null);
            } else {
                failOpen(Reason.INTERNAL, "schedlint had an internal error, which is in its log", cause);
            }
        }

        private void watchTime() {
            long left = clock.leftOf(allowed).plus(GRACE).toMillis();
            if (left > 0) {
                timer = exchange.vertx().setTimer(left, fired -> watchTime());
            } else {
                timeOut();
            }
        }

        /** Waits for the view without holding a thread. Only the body is kept, since it is many times larger when parsed. */
        private void confirm(ReviewQueues.Tier tier) {
            allowed = limit;
            Duration asked = clock.elapsed();
            Duration left = limit.minus(asked);
            // A quarter of the remaining time is kept for the second review.
            long wait = Math.max(
                    0, shorter(LONGEST_WAIT, left.minus(left.dividedBy(4))).toMillis());
            var unused = views.catchUp(clock.startedAt())
                    .completeOnTimeout(
                            Optional.of("it did not catch up in " + wait + " ms"), wait, TimeUnit.MILLISECONDS)
                    .thenAccept(uncertainty -> {
                        waitedNanos = clock.elapsed().minus(asked).toNanos();
                        due = clock.spent().plus(budget);
                        review = (request, time) -> reviewer.reviewAgain(request, time, uncertainty.orElse(null));
                        queues.start(tier, this);
                    });
        }

        private void timeOut() {
            failOpen(
                    Reason.TIMEOUT,
                    "time ran out after " + allowed.toMillis() + " ms, so the verdict is unknown [time-budget]",
                    null);
        }

        private void failOpen(Reason reason, String detail, @Nullable Throwable cause) {
            String uid = ReviewRequest.uidOf(body);
            if (uid == null) {
                refuse(400, "the body is not an AdmissionReview: it has no request.uid");
            } else {
                send(Reply.failOpen(uid, reason, detail, cause));
            }
        }

        private void send(Reply reply) {
            RestResponse<byte[]> encoded = Responses.of(reply);
            if (answered.compareAndSet(false, true)) {
                try {
                    recorder.record(reply, clock.elapsed().toNanos(), waitedNanos);
                } finally {
                    answer.complete(encoded);
                }
            }
        }

        private void refuse(int status, String reason) {
            if (answered.compareAndSet(false, true)) {
                recorder.recordBadRequest();
                answer.complete(Responses.refusal(status, reason));
            }
        }
    }
}
