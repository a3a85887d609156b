package io.schedlint.server.tls;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.testing.Io;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class PollerTest {
    private static final Duration NEVER = Duration.ofDays(1);

    private final List<String> problems = new ArrayList<>();
    private final AtomicInteger runs = new AtomicInteger();

    @Test
    void aProblemIsReportedAgainOnlyAfterAnotherOutcome() {
        List<String> outcomes = List.of("down", "down", "forbidden", "", "forbidden");
        Iterator<String> next = outcomes.iterator();
        Runnable task = () -> {
            String outcome = next.next();
            if (!outcome.isEmpty()) {
                throw new IllegalStateException(outcome);
            }
        };

        try (Poller poller = new Poller("test", task, problems::add)) {
            outcomes.forEach(outcome -> poller.run());
        }

        assertThat(problems).containsExactly("down", "forbidden", "forbidden");
    }

    @Test
    void manyRequestsWithinOnePauseRunTheTaskOnce() {
        try (Poller poller = new Poller("test", runs::incrementAndGet, problems::add)) {
            for (int request = 0; request < 1000; request++) {
                poller.runEarly(NEVER);
            }
            // This run is queued behind all that the requests caused.
            poller.start(Duration.ZERO, NEVER);

            Io.await("the scheduled run").until(() -> runs.get() >= 2);
            assertThat(runs).hasValue(2);
        }
    }

    @Test
    void aRequestAfterThePauseRunsTheTaskAgain() {
        try (Poller poller = new Poller("test", runs::incrementAndGet, problems::add)) {
            Io.await("a second run").untilAsserted(() -> {
                poller.runEarly(Duration.ZERO);
                assertThat(runs).hasValueGreaterThan(1);
            });
        }
    }
}
