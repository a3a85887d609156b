package io.schedlint.advice;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Remedy;
import io.schedlint.model.result.Code;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Adds a manifest change to a hint only after the engine has confirmed that the change removes the cause. */
final class Hints {
    private static final int MOST_CHANGES = 2;

    private Hints() {}

    static Cause proved(RemedyTrial trial, Cause cause) {
        if (cause.direction().isEmpty()) {
            return cause;
        }
        String changes = Stream.concat(trial.remedies(cause).stream(), trial.fewerPods().stream())
                .filter(remedy -> remedy.change() == null
                        && trial.after(remedy)
                                .filter(after -> cures(trial, after, cause))
                                .isPresent())
                .map(Remedy::action)
                .distinct()
                .limit(MOST_CHANGES)
                .collect(Collectors.joining(", or "));
        return changes.isEmpty() && cause.hint().isEmpty() ? cause : cause.hint(changes, cause.hint());
    }

    /** Other causes may remain, but no new one may take its place. */
    private static boolean cures(RemedyTrial before, RemedyTrial after, Cause cause) {
        if (!cause.isNote() && after.isCured()) {
            return true;
        }
        Set<Code> known = before.causes().stream().map(Cause::code).collect(Collectors.toSet());
        return before.verdict().isAtLeast(after.verdict())
                && alike(after, cause) < alike(before, cause)
                && after.causes().stream()
                        .allMatch(other ->
                                other.isNote() || other.code() == Code.AUTOSCALER || known.contains(other.code()));
    }

    private static long alike(RemedyTrial trial, Cause cause) {
        return trial.causes().stream()
                .filter(other -> other.code() == cause.code())
                .count();
    }
}
