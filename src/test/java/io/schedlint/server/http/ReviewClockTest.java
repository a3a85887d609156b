package io.schedlint.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReviewClockTest {
    private static final Duration BUDGET = Duration.ofMillis(800);

    private long millis = 70_000;
    private long paused = 5_000;

    private ReviewClock started(int limit) {
        ReviewClock clock = new ReviewClock(Duration.ofMillis(limit), () -> millis * 1_000_000, () -> paused);
        clock.start();
        return clock;
    }

    private void pass(long running, long stopped) {
        millis += running + stopped;
        paused += stopped;
    }

    @ParameterizedTest
    @CsvSource({"2500, 100, 0, 700", "2500, 100, 1000, 700", "2500, 100, 2000, 400", "500, 100, 1000, -600"})
    void aPauseCountsOnlyAgainstTheLimit(int limit, int running, int stopped, int left) {
        ReviewClock clock = started(limit);
        pass(running, stopped);

        assertThat(clock.leftOf(BUDGET)).hasMillis(left);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            no pause                         | 2500 |  20 |    0 | verdict | [800]
            a pause that it survives         | 2500 |  20 |  500 | verdict | [800]
            a pause that takes its time      | 2500 |  20 | 1000 | verdict | [800, 790]
            too costly, and a short pause    | 2500 | 900 |   50 | unknown | [800]
            too costly, and a long pause     | 2500 | 900 | 1000 | unknown | [800, 790]
            a pause that uses up the limit   | 1000 |  20 | 1000 |         | [800]
            """)
    void workIsDoneAgainIfAPauseTookItsTime(
            String title, int limit, int cost, int pause, String expected, String timesGiven) {
        List<Long> given = new ArrayList<>();

        String result = started(limit)
                .within(
                        BUDGET,
                        left -> {
                            long due = millis + left.toMillis();
                            pass(10, given.isEmpty() ? pause : 0);
                            given.add(left.toMillis());
                            pass(Math.max(0, Math.min(cost - 10, due - millis)), 0);
                            return millis < due ? "verdict" : "unknown";
                        },
                        "unknown"::equals);

        assertThat(result).isEqualTo(expected);
        assertThat(given).hasToString(timesGiven);
    }

    @Test
    void realCollectionsAreSeen() {
        long before = ReviewClock.collectingMillis();
        for (int round = 0; round < 20 && ReviewClock.collectingMillis() == before; round++) {
            System.gc();
        }

        assertThat(ReviewClock.collectingMillis()).isGreaterThan(before);
    }
}
