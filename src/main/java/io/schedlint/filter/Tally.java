package io.schedlint.filter;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where the nodes dropped out: each counts under its first failing filter only.
 *
 * @param refusal a PreFilter's, which replaces the rejections
 */
public record Tally(int nodeCount, @Nullable String refusal, List<Rejection> rejections) {
    /** kube-scheduler's message, to the end of its node tally. */
    public String message() {
        String reasons = refusal != null
                ? refusal
                : rejections.stream()
                        .map(rejection -> rejection.nodes().cardinality() + " " + rejection.text())
                        .sorted()
                        .collect(Collectors.joining(", "));
        return "0/" + nodeCount + " nodes are available: " + reasons + ".";
    }
}
