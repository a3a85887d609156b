package io.schedlint.report.page;

import java.util.List;
import java.util.function.Function;

/** The rows of one section, and how many it leaves out. */
public record Rows<R>(List<R> shown, int omitted) {
    /** A browser copes with this many; JSON has no limit. */
    static final int MOST_ROWS = 5000;

    static <T, R> Rows<R> of(List<T> items, Function<T, R> row) {
        return new Rows<>(items.stream().limit(MOST_ROWS).map(row).toList(), Math.max(0, items.size() - MOST_ROWS));
    }
}
