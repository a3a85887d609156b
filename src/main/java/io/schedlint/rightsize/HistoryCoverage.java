package io.schedlint.rightsize;

import java.time.Duration;

/**
 * How much history there is, which may be far less than was asked for.
 *
 * @param requested the span of {@code --since}, and {@code written} is how the user wrote it
 * @param covered for how long within that span Prometheus has data of any container
 */
public record HistoryCoverage(Duration requested, String written, Duration covered) {
    public boolean isComplete() {
        return !isNotablyShorter(covered, requested);
    }

    /** The span that the data covers, as {@code --since} takes it. */
    public String span() {
        return isComplete() ? written : text(covered);
    }

    /** Both ends of a history are known only to within a step. */
    public static boolean isNotablyShorter(Duration part, Duration whole) {
        return part.toSeconds() * 100 < whole.toSeconds() * 99;
    }

    /** In its two largest units, such as 3h58m or 14d2h. */
    public static String text(Duration span) {
        if (span.toDays() > 0) {
            return span.toDays() + "d" + (span.toHoursPart() == 0 ? "" : span.toHoursPart() + "h");
        }
        if (span.toHours() > 0) {
            return span.toHours() + "h" + (span.toMinutesPart() == 0 ? "" : span.toMinutesPart() + "m");
        }
        return span.toMinutes() + "m";
    }
}
