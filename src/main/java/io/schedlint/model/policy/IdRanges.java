package io.schedlint.model.policy;

import io.schedlint.model.Effort;
import java.util.List;
import java.util.regex.Pattern;

/** The user or group ids that OpenShift has given to a namespace. */
public record IdRanges(List<Range> ranges) {
    public static final IdRanges NONE = new IdRanges(List.of());

    private static final Pattern BLOCK = Pattern.compile("(\\d{1,12})([/-])(\\d{1,12})");

    /** Both ends are included. */
    public record Range(long first, long last) {}

    /** Parses blocks of the form START/LENGTH or FIRST-LAST, separated by commas. */
    public static IdRanges parse(String annotation) {
        List<Range> ranges = BLOCK.matcher(annotation)
                .results()
                .map(block -> {
                    long first = Long.parseLong(block.group(1));
                    long second = Long.parseLong(block.group(3));
                    return new Range(first, block.group(2).equals("/") ? first + second - 1 : second);
                })
                .toList();
        return ranges.isEmpty() ? NONE : new IdRanges(ranges);
    }

    public boolean isEmpty() {
        return ranges.isEmpty();
    }

    public IdRanges orElse(IdRanges other) {
        return isEmpty() ? other : this;
    }

    public boolean contains(long id) {
        Effort.spend(ranges.size());
        return ranges.stream().anyMatch(range -> range.first <= id && id <= range.last);
    }
}
