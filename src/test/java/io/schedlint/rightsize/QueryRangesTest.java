package io.schedlint.rightsize;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.function.LongToIntFunction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryRangesTest {
    private static final Instant NOW = Instant.parse("2025-06-01T00:00:00Z");

    @ParameterizedTest(name = "{0}")
    @CsvSource(textBlock = """
            ten minutes are not a step of a year,       P365D, PT10M, PT0S, 9m
            four hours are measured to the minute,      P30D,  PT4H,  PT0S, 3h59m
            so are they within a year,                  P365D, PT4H,  PT0S, 3h59m
            two weeks are measured to the hour,         P365D, P14D,  PT0S, 13d23h
            the shortest span is enough if it is whole, PT3H,  P1D,   PT0S, 3h
            data that ended counts only while it ran,   P7D,   P3D,   P1D,  1d23h
            """)
    void theTimeCovered(String rule, Duration span, Duration from, Duration to, String covered) {
        QueryRanges timeline = new QueryRanges(NOW, span);

        float[] series = series(timeline, age -> age <= from.toSeconds() && age >= to.toSeconds() ? 1 : -1);

        assertThat(HistoryCoverage.text(timeline.covered(series))).isEqualTo(covered);
    }

    @ParameterizedTest
    @CsvSource({"P10D, 2", "P30D, 1"})
    void aPercentileGoesByTimeAndNotByTheNumberOfPoints(Duration span, float expected) {
        QueryRanges timeline = new QueryRanges(NOW, span);

        float[] busyForTheLastDay =
                series(timeline, age -> age < Duration.ofDays(1).toSeconds() ? 2 : 1);

        assertThat(timeline.percentile(busyForTheLastDay, 95)).isEqualTo(expected);
    }

    /** @param valueAtAge by seconds before now; negative where there is no data */
    private static float[] series(QueryRanges timeline, LongToIntFunction valueAtAge) {
        float[] series = timeline.emptySeries();
        for (QueryRanges.Range range : timeline.ranges()) {
            for (long time = range.start(); time <= range.end(); time += range.step()) {
                int value = valueAtAge.applyAsInt(NOW.getEpochSecond() - time);
                if (value >= 0) {
                    timeline.raise(series, time, value);
                }
            }
        }
        return series;
    }
}
