package io.schedlint.webhook.record;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.schedlint.model.Kind;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.settings.Mode;
import io.schedlint.webhook.review.Admission;
import io.schedlint.webhook.review.Admission.Decision;
import io.schedlint.webhook.review.Reply;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every label is an enum, which bounds the series and lets a review find its counter by index. */
final class ReviewMetrics {
    private static final int MODES = Mode.values().length;
    private static final int VERDICTS = Verdict.values().length;
    private static final int DECISIONS = Decision.values().length;
    private static final int SEVERITIES = Severity.values().length;
    private static final Duration[] BUCKETS = IntStream.of(
                    100, 250, 500, 1_000, 2_500, 5_000, 10_000, 25_000, 100_000, 250_000, 500_000, 1_000_000, 2_500_000)
            .mapToObj(micros -> Duration.ofNanos(micros * 1000L))
            .toArray(Duration[]::new);

    private final MeterRegistry registry;
    private final AtomicReferenceArray<@Nullable Counter> reviews =
            new AtomicReferenceArray<>(Kind.values().length * MODES * VERDICTS * DECISIONS);
    private final AtomicReferenceArray<@Nullable Counter> findings =
            new AtomicReferenceArray<>(Code.values().length * SEVERITIES);
    private final List<Counter> failures;
    private final Counter badRequests;
    private final Counter unlogged;
    private final Timer duration;

    ReviewMetrics(MeterRegistry registry) {
        this.registry = registry;
        failures = Stream.of(Reply.Reason.values())
                .map(reason -> errors(registry, reason.title()))
                .toList();
        badRequests = errors(registry, "bad-request");
        unlogged = Counter.builder("schedlint.reviews.unlogged")
                .description("Reviews that got no log line or Event, because the log fell behind")
                .register(registry);
        duration = Timer.builder("schedlint.review.duration")
                .description("From the end of the body to the reply, for reviews that were judged or failed")
                .serviceLevelObjectives(BUCKETS)
                .register(registry);
    }

    private static Counter errors(MeterRegistry registry, String reason) {
        return Counter.builder("schedlint.review.errors")
                .description("Requests that got no judgement although one was due")
                .tag("reason", reason)
                .register(registry);
    }

    void count(Admission admission) {
        Judgement judgement = admission.judgement();
        Kind kind = judgement.workload().kind();
        Verdict verdict = judgement.verdict();
        int index = ((kind.ordinal() * MODES + admission.mode().ordinal()) * VERDICTS + verdict.ordinal()) * DECISIONS
                + admission.decision().ordinal();
        Counter counter = reviews.get(index);
        if (counter == null) {
            counter = Counter.builder("schedlint.reviews")
                    .description("Judged reviews")
                    .tag("kind", kind.title())
                    .tag("mode", admission.mode().title())
                    .tag("verdict", verdict.title())
                    .tag("decision", admission.decision().title())
                    .register(registry);
            reviews.set(index, counter);
        }
        counter.increment();
        judgement.findings().forEach(this::count);
    }

    private void count(Finding finding) {
        int index = finding.code().ordinal() * SEVERITIES + finding.severity().ordinal();
        Counter counter = findings.get(index);
        if (counter == null) {
            counter = Counter.builder("schedlint.findings")
                    .description("Findings in reviews, less the waived ones")
                    .tag("code", finding.code().title())
                    .tag("severity", finding.severity().title())
                    .register(registry);
            findings.set(index, counter);
        }
        counter.increment();
    }

    void count(Reply.Reason reason) {
        failures.get(reason.ordinal()).increment();
    }

    void countBadRequest() {
        badRequests.increment();
    }

    void countUnlogged() {
        unlogged.increment();
    }

    void time(long nanos) {
        duration.record(nanos, TimeUnit.NANOSECONDS);
    }
}
