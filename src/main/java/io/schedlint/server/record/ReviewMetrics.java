package io.schedlint.server.record;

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
import io.schedlint.webhook.Admission;
import io.schedlint.webhook.Admission.Decision;
import io.schedlint.webhook.Reply;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The metrics of reviews. Every label value comes from a fixed list, which bounds the number of series. */
final class ReviewMetrics {
    private record Series(Kind kind, Mode mode, Verdict verdict, Decision decision) {}

    private static final Duration[] BUCKETS = IntStream.of(
                    100, 250, 500, 1_000, 2_500, 5_000, 10_000, 25_000, 100_000, 250_000, 500_000, 1_000_000, 2_500_000)
            .mapToObj(micros -> Duration.ofNanos(micros * 1000L))
            .toArray(Duration[]::new);

    private final MeterRegistry registry;
    private final Map<Series, Counter> reviews = new ConcurrentHashMap<>();
    private final Map<Map.Entry<Code, Severity>, Counter> findings = new ConcurrentHashMap<>();
    private final List<Counter> failures;
    private final Counter badRequests;
    private final Counter unlogged;
    private final Timer duration;
    private final Timer confirmation;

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
                .description(
                        "Time from receiving the whole request to replying, excluding any wait to confirm that the copy of the cluster is up to date")
                .serviceLevelObjectives(BUCKETS)
                .register(registry);
        confirmation = Timer.builder("schedlint.confirmation.wait")
                .description(
                        "How long a review waited for schedlint's copy of the cluster to catch up; only reviews that waited are counted")
                .serviceLevelObjectives(BUCKETS)
                .register(registry);
    }

    private static Counter errors(MeterRegistry registry, String reason) {
        return Counter.builder("schedlint.review.errors")
                .description("Requests that should have got a verdict and did not")
                .tag("reason", reason)
                .register(registry);
    }

    void count(Admission admission) {
        Judgement judgement = admission.judgement();
        reviews.computeIfAbsent(
                        new Series(
                                judgement.workload().kind(),
                                admission.mode(),
                                judgement.verdict(),
                                admission.decision()),
                        series -> Counter.builder("schedlint.reviews")
                                .description("Admission reviews that got a verdict")
                                .tag("kind", series.kind().title())
                                .tag("mode", series.mode().title())
                                .tag("verdict", series.verdict().title())
                                .tag("decision", series.decision().title())
                                .register(registry))
                .increment();
        judgement.findings().forEach(this::count);
    }

    private void count(Finding finding) {
        findings.computeIfAbsent(
                        Map.entry(finding.code(), finding.severity()),
                        unused -> Counter.builder("schedlint.findings")
                                .description("Findings in admission reviews, excluding waived ones")
                                .tag("code", finding.code().title())
                                .tag("severity", finding.severity().title())
                                .register(registry))
                .increment();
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

    void time(long nanos, long waitedNanos) {
        duration.record(nanos, TimeUnit.NANOSECONDS);
        if (waitedNanos > 0) {
            confirmation.record(waitedNanos, TimeUnit.NANOSECONDS);
        }
    }
}
