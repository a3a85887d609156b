package io.schedlint.model;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One condition on labels, of a label selector or a node selector. */
public record Requirement(String key, Operator operator, List<String> values) {
    /** Karpenter alone has Gte and Lte. */
    public enum Operator {
        IN("In"),
        NOT_IN("NotIn"),
        EXISTS("Exists"),
        DOES_NOT_EXIST("DoesNotExist"),
        GREATER("Gt"),
        LESS("Lt"),
        AT_LEAST("Gte"),
        AT_MOST("Lte");

        private final String title;

        Operator(String title) {
            this.title = title;
        }

        /** As a manifest spells it. */
        public String title() {
            return title;
        }
    }

    private static final Pattern INTEGER = Pattern.compile("[+-]?\\d{1,19}");

    public static Requirement equal(String key, String value) {
        return new Requirement(key, Operator.IN, List.of(value));
    }

    /** In the order of the keys. */
    public static List<Requirement> equal(Map<String, String> labels) {
        return new TreeMap<>(labels)
                .entrySet().stream()
                        .map(label -> equal(label.getKey(), label.getValue()))
                        .toList();
    }

    public boolean matches(Map<String, String> labels) {
        return accepts(labels.get(key));
    }

    /** @param value the label's value, or null where the label is absent */
    public boolean accepts(@Nullable String value) {
        Effort.spend(1 + values.size() / 4);
        if (value == null) {
            return operator == Operator.NOT_IN || operator == Operator.DOES_NOT_EXIST;
        }
        return switch (operator) {
            case IN -> values.contains(value);
            case NOT_IN -> !values.contains(value);
            case EXISTS -> true;
            case DOES_NOT_EXIST -> false;
            case GREATER -> isComparable(value) && Long.parseLong(value) > bound();
            case LESS -> isComparable(value) && Long.parseLong(value) < bound();
            case AT_LEAST -> isComparable(value) && Long.parseLong(value) >= bound();
            case AT_MOST -> isComparable(value) && Long.parseLong(value) <= bound();
        };
    }

    /** Whether the one value is an integer, as the comparing operators need. */
    public boolean hasBound() {
        return values.size() == 1 && isInteger(values.get(0));
    }

    /** Whether the text is a 64-bit integer. */
    public static boolean isInteger(String text) {
        Effort.spend(8);
        return INTEGER.matcher(text).matches() && new BigInteger(text).bitLength() < Long.SIZE;
    }

    public long bound() {
        return Long.parseLong(values.get(0));
    }

    private boolean isComparable(String value) {
        return hasBound() && isInteger(value);
    }

    @Override
    public String toString() {
        return switch (operator) {
            case IN -> values.size() == 1 ? key + "=" + values.get(0) : key + " in (" + String.join(", ", values) + ")";
            case NOT_IN -> key + " notin (" + String.join(", ", values) + ")";
            case EXISTS -> key;
            case DOES_NOT_EXIST -> "!" + key;
            case GREATER, LESS, AT_LEAST, AT_MOST -> key + " " + operator.title() + " " + String.join(", ", values);
        };
    }
}
