package io.schedlint.model;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Exactly the values that some requirements allow for one label: those listed, or all but those listed, within a range.
 *
 * @param least null where the value need not be a number, as for {@code most}
 */
public record ValueSet(
        boolean mayBeAbsent,
        boolean isAllBut,
        Set<String> values,
        @Nullable Long least,
        @Nullable Long most) {
    public static final ValueSet ANY = new ValueSet(true, true, Set.of(), null, null);
    public static final ValueSet ABSENT = new ValueSet(true, false, Set.of(), null, null);
    private static final ValueSet EMPTY = new ValueSet(false, false, Set.of(), null, null);

    public static ValueSet of(Requirement requirement) {
        Set<String> listed = new LinkedHashSet<>(requirement.values());
        boolean isNumber = requirement.hasBound();
        long bound = isNumber ? requirement.bound() : 0;
        return switch (requirement.operator()) {
            case IN -> new ValueSet(false, false, listed, null, null);
            case NOT_IN -> new ValueSet(true, true, listed, null, null);
            case EXISTS -> new ValueSet(false, true, Set.of(), null, null);
            case DOES_NOT_EXIST -> ABSENT;
            case GREATER -> isNumber && bound < Long.MAX_VALUE ? range(bound + 1, Long.MAX_VALUE) : EMPTY;
            case LESS -> isNumber && bound > Long.MIN_VALUE ? range(Long.MIN_VALUE, bound - 1) : EMPTY;
            case AT_LEAST -> isNumber ? range(bound, Long.MAX_VALUE) : EMPTY;
            case AT_MOST -> isNumber ? range(Long.MIN_VALUE, bound) : EMPTY;
        };
    }

    private static ValueSet range(long least, long most) {
        return new ValueSet(false, true, Set.of(), least, most);
    }

    public ValueSet intersect(ValueSet other) {
        boolean bothAbsent = mayBeAbsent && other.mayBeAbsent;
        if (!isAllBut || !other.isAllBut) {
            Set<String> common = new LinkedHashSet<>(isAllBut ? other.values : values);
            common.removeIf(value -> !has(value) || !other.has(value));
            return new ValueSet(bothAbsent, false, common, null, null);
        }
        Set<String> excluded = new HashSet<>(values);
        excluded.addAll(other.values);
        return least == null && other.least == null
                ? new ValueSet(bothAbsent, true, excluded, null, null)
                : new ValueSet(
                        false,
                        true,
                        excluded,
                        Math.max(lowest(), other.lowest()),
                        Math.min(highest(), other.highest()));
    }

    public boolean has(String value) {
        return values.contains(value) != isAllBut
                && (least == null
                        || (Requirement.isInteger(value)
                                && Long.parseLong(value) >= lowest()
                                && Long.parseLong(value) <= highest()));
    }

    public boolean isEmpty() {
        return !mayBeAbsent
                && (isAllBut ? least != null && greatestUpTo(Long.MAX_VALUE).isEmpty() : values.isEmpty());
    }

    /** Whether all its values, and absence if allowed, meet the requirement. May wrongly say no for infinite sets. */
    public boolean implies(Requirement requirement) {
        boolean ofValues = !isAllBut
                ? values.stream().allMatch(requirement::accepts)
                : requirement.operator() == Requirement.Operator.EXISTS
                        || (requirement.operator() == Requirement.Operator.NOT_IN
                                && requirement.values().stream().noneMatch(this::has));
        return ofValues && (!mayBeAbsent || requirement.accepts(null));
    }

    /** The greatest number in it that is at most a limit. */
    public OptionalLong greatestUpTo(long limit) {
        if (!isAllBut) {
            return values.stream()
                    .filter(Requirement::isInteger)
                    .mapToLong(Long::parseLong)
                    .filter(value -> value <= limit)
                    .max();
        }
        long number = Math.min(limit, highest());
        while (number > lowest() && values.contains(Long.toString(number))) {
            number--;
        }
        return has(Long.toString(number)) ? OptionalLong.of(number) : OptionalLong.empty();
    }

    /** One of its values. Null if it has none. */
    public @Nullable String example() {
        if (!isAllBut) {
            return values.stream().findFirst().orElse(null);
        }
        OptionalLong number = greatestUpTo(Long.MAX_VALUE);
        return number.isPresent() ? Long.toString(number.getAsLong()) : null;
    }

    private long lowest() {
        return Objects.requireNonNullElse(least, Long.MIN_VALUE);
    }

    private long highest() {
        return Objects.requireNonNullElse(most, Long.MAX_VALUE);
    }
}
