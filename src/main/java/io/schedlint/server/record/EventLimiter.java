package io.schedlint.server.record;

import io.schedlint.model.result.Judgement;
import io.schedlint.webhook.Admission;
import io.schedlint.webhook.AdmissionWarnings;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;

/** Limits Events to one in five minutes for a workload's same problem, and in all to one a second, in bursts of 25. */
final class EventLimiter {
    static final Duration REPEAT = Duration.ofMinutes(5);
    private static final Duration PACE = Duration.ofSeconds(1);
    private static final int BURST = 25;

    private record Problem(Object subject, Admission.Decision decision, String codes) {}

    /** Oldest first. The rate limit bounds its size. */
    private final Map<Problem, Instant> reported = new LinkedHashMap<>();
    /** When the Events so far would all have been sent, at the steady rate. */
    private Instant paidUntil = Instant.EPOCH;

    boolean allows(Admission admission) {
        return allows(admission.judgement().workload(), admission.decision(), admission.judgement(), admission.time());
    }

    synchronized boolean allows(Object subject, Admission.Decision decision, Judgement judgement, Instant now) {
        if (paidUntil.isAfter(now.plus(PACE.multipliedBy(BURST - 1)))) {
            return false;
        }
        reported.values().removeIf(time -> !time.plus(REPEAT).isAfter(now));
        Problem problem = new Problem(subject, decision, AdmissionWarnings.codes(judgement.findings()));
        if (reported.putIfAbsent(problem, now) != null) {
            return false;
        }
        paidUntil = (paidUntil.isAfter(now) ? paidUntil : now).plus(PACE);
        return true;
    }
}
