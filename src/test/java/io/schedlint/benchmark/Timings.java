package io.schedlint.benchmark;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** How long each of many calls took, in milliseconds. */
final class Timings {
    private final List<Double> milliseconds = new ArrayList<>();

    <T> T time(Supplier<T> call) {
        long start = System.nanoTime();
        T result = call.get();
        milliseconds.add((System.nanoTime() - start) / 1e6);
        return result;
    }

    int count() {
        return milliseconds.size();
    }

    double median() {
        return percentile(50);
    }

    double percentile(int percent) {
        Collections.sort(milliseconds);
        return milliseconds.get((milliseconds.size() - 1) * percent / 100);
    }
}
