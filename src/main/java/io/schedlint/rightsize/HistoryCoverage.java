package io.schedlint.rightsize;

import java.time.Duration;

/**
 * How much usage history Prometheus has, which may be far less than was asked for.
 *
 * @param requested the duration of {@code --since}; {@code written} is the same as the user typed it
 * @param covered for how much of that time Prometheus has data for any container
 */
public record HistoryCoverage(Duration requested, String written, Duration covered) {
    public boolean isComplete() {
        return !isNotablyShorter(covered, requested);
    }

    /** The duration that the data covers, in the format of {@code --since}. */
    public String span() {
        return isComplete() ? written : text(covered);
    }

    /** Allows a difference of 1%, because both ends of a history are known only to within a query step. */
    public static boolean isNotablyShorter(Duration part, Duration whole) {
        return part.toSeconds() * 100 < whole.toSeconds() * 99;
    }

    /** Formats a duration in its two largest units, such as 3h58m or 14d2h. */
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
