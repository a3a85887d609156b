package io.schedlint.rightsize;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The times at which Prometheus is queried for cpu usage. They are a minute apart in the last day and further apart
 * before it, so a short history is measured as finely with a long {@code --since} as with a short one.
 */
final class QueryRanges {
    /** The value of a series at a time when it has no data. */
    private static final float NO_DATA = -1;

    /** The ages at which one range query ends and the next, with a longer step, begins. */
    private static final List<Duration> AGES =
            List.of(Duration.ofDays(1), Duration.ofDays(30), ChronoUnit.FOREVER.getDuration());

    private static final int MOST_STEPS = 2000;
    private static final int SHORTEST_STEP = 61;

    /** One range query, in seconds. Both ends are included. */
    record Range(long start, long end, long step) {}

    private final List<Range> ranges = new ArrayList<>();
    private final long[] times;

    QueryRanges(Instant now, Duration span) {
        long end = now.getEpochSecond();
        long reached = 0;
        for (Duration age : AGES) {
            long length = Math.min(age.toSeconds(), span.toSeconds()) - reached;
            if (length > 0) {
                // An odd step does not stay in phase with a periodic load.
                long step = Math.max(SHORTEST_STEP, length / MOST_STEPS) | 1;
                long last = ranges.isEmpty() ? end : end - reached - step;
                reached += (length + step - 1) / step * step;
                ranges.add(0, new Range(end - reached, last, step));
            }
        }
        times = ranges.stream()
                .flatMapToLong(range ->
                        LongStream.iterate(range.start(), time -> time <= range.end(), time -> time + range.step()))
                .toArray();
    }

    List<Range> ranges() {
        return ranges;
    }

    /** A series with no data, to be filled by {@link #raise}. */
    float[] emptySeries() {
        float[] series = new float[times.length];
        Arrays.fill(series, NO_DATA);
        return series;
    }

    /** Keeps the highest value for each time. A query frontend may round a time down to a multiple of the step. */
    void raise(float[] series, long time, double value) {
        int found = Arrays.binarySearch(times, time);
        int index = found >= 0 ? found : Math.min(times.length - 1, -found - 1);
        series[index] = Math.max(series[index], (float) Math.max(0, value));
    }

    /** The time between neighbouring points that both have data. A point by itself covers no time. */
    Duration covered(float[] series) {
        long seconds = 0;
        for (int index = 1; index < times.length; index++) {
            seconds += series[index - 1] > NO_DATA && series[index] > NO_DATA ? step(index) : 0;
        }
        return Duration.ofSeconds(seconds);
    }

    /** The value that is not exceeded for this percentage of the time. The series must have some data. */
    float percentile(float[] series, int percent) {
        List<Integer> ascending = IntStream.range(0, series.length)
                .filter(index -> series[index] > NO_DATA)
                .boxed()
                .sorted(Comparator.comparingDouble(index -> series[index]))
                .toList();
        long left = ascending.stream().mapToLong(this::step).sum() * percent;
        int rank = -1;
        while (left > 0) {
            left -= 100 * step(ascending.get(++rank));
        }
        return series[ascending.get(rank)];
    }

    private long step(int index) {
        return index == 0 ? times[1] - times[0] : times[index] - times[index - 1];
    }
}
