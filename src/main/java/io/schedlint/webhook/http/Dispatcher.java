package io.schedlint.webhook.http;

import io.schedlint.engine.placement.Deadline;
import io.schedlint.kube.InputException;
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
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Takes each review through the {@link Lanes}, and a provisional one again once the view has caught up. One that finds its
 * lane full, or outlasts its time, is admitted unjudged.
 */
public final class Dispatcher implements AutoCloseable {

    /** How long past the budget the engine's own {@code unknown} is awaited. */
    private static final Duration GRACE = Duration.ofMillis(100);

    private static final Duration LONGEST_WAIT = Duration.ofSeconds(4);

    private final Reviewer reviewer;
    private final ViewSource views;
    private final Recorder recorder;
    private final Duration configuredBudget;
    private final Semaphore bodyAllowance = new Semaphore(BodyReader.SHARED_BYTES);
    private final Lanes lanes = new Lanes(Runtime.getRuntime().availableProcessors());

    public Dispatcher(Reviewer reviewer, ViewSource views, Recorder recorder, Duration budget) {
        this.reviewer = reviewer;
        this.views = views;
        this.recorder = recorder;
        this.configuredBudget = budget;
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
        lanes.close();
    }

    /** One review on its way. It is answered and recorded once, by whichever of its lane and its timer is first. */
    private final class Call implements Lanes.Job {
        private final CompletableFuture<Answer> answer = new CompletableFuture<>();
        private final AtomicBoolean answered = new AtomicBoolean();
        private final RoutingContext exchange;
        private final ReviewClock clock;
        private final Duration limit;
        private final Duration budget;
        private byte[] body = {};
        private String namespace = "";
        private long timer;

        private volatile BiFunction<ReviewRequest, Duration, Reply> look = reviewer::review;
        /** By when the present look must end. */
        private volatile Duration due;
        /** The budget, or the whole limit once it waits for the view. */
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
                case WHOLE -> handOver();
            }
        }

        @Override
        public Runnable attempt(Lanes.Lane lane) {
            ReviewRequest request = ReviewRequest.parse(body);
            Reply reply = clock.within(due, left -> look.apply(request, left), Reply::wasStoppedBeforeItsVerdict);
            if (reply == null) {
                return this::timeOut;
            }
            // Nobody acts on the replies of the warm-up, and there are thousands.
            return reply.provisional() && !reply.uid().equals(Recorder.WARM_UP_UID)
                    ? () -> confirm(lane)
                    : () -> send(reply);
        }

        @Override
        public boolean isWanted() {
            return !ended && !answered.get();
        }

        @Override
        public String namespace() {
            return namespace;
        }

        private void handOver() {
            namespace = ReviewRequest.namespaceOf(body);
            watchTime();
            exchange.addEndHandler(end -> {
                ended = true;
                exchange.vertx().cancelTimer(timer);
                // Nobody waits for it any more, and its body no longer counts against the allowance.
                lanes.forget(this);
            });
            lanes.start(body.length <= BodyReader.SMALL_BYTES ? Lanes.Lane.FIRST : Lanes.Lane.SHORT, this);
        }

        @Override
        public void shed() {
            failOpen(Reason.OVERLOADED, "it has more reviews than it can take", null);
        }

        @Override
        public void failed(Throwable cause) {
            if (cause instanceof BadReviewException) {
                refuse(400, String.valueOf(cause.getMessage()));
            } else if (cause instanceof InputException) {
                failOpen(Reason.UNREADABLE, String.valueOf(cause.getMessage()), null);
            } else if (cause instanceof Deadline.OutOfTime) {
                failOpen(Reason.OVERLOADED, "it cannot be read within " + cause.getMessage(), null);
            } else {
                failOpen(Reason.INTERNAL, "it failed, and its log says how", cause);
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

        /** No thread waits, and only the body is kept meanwhile: parsed, it would take many times its size. */
        private void confirm(Lanes.Lane lane) {
            allowed = limit;
            Duration asked = clock.elapsed();
            Duration left = limit.minus(asked);
            // The rest is for judging again.
            long wait = Math.max(
                    0, shorter(LONGEST_WAIT, left.minus(left.dividedBy(4))).toMillis());
            var unused = views.catchUp(clock.startedAt())
                    .completeOnTimeout(
                            Optional.of("it did not catch up in " + wait + " ms"), wait, TimeUnit.MILLISECONDS)
                    .thenAccept(doubt -> {
                        waitedNanos = clock.elapsed().minus(asked).toNanos();
                        due = clock.spent().plus(budget);
                        look = (request, time) -> reviewer.reviewAgain(request, time, doubt.orElse(null));
                        lanes.start(lane, this);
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
                refuse(400, "the body is no AdmissionReview: it has no request.uid");
            } else {
                send(Reply.failOpen(uid, reason, detail, cause));
            }
        }

        private void send(Reply reply) {
            Answer encoded = Answer.of(reply);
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
                answer.complete(Answer.refusal(status, reason));
            }
        }
    }
}
