package io.schedlint.advice.text;

import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.Saturating;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Formats numbers and lists for use in sentences. */
public final class Prose {
    public static final int MOST_LISTED = 3;
    private static final long MEBI = 1024 * 1024;

    private Prose() {}

    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** The verb that agrees with a number. */
    public static String agreeing(long number, String singular, String plural) {
        return number == 1 ? singular : plural;
    }

    /** Such as "a, b, c and 4 more". */
    public static String list(List<String> items) {
        return list(items, items.size());
    }

    /** @param items at least the first few of {@code total} */
    private static String list(List<String> items, int total) {
        if (total > MOST_LISTED + 1) {
            return String.join(", ", items.subList(0, MOST_LISTED)) + " and " + (total - MOST_LISTED) + " more";
        }
        return total <= 1
                ? String.join("", items)
                : String.join(", ", items.subList(0, total - 1)) + " and " + items.get(total - 1);
    }

    public static String list(Stream<String> items, int total) {
        return list(items.limit(MOST_LISTED + 1).toList(), total);
    }

    /** Such as "gates a and b". */
    public static String named(String noun, List<String> names) {
        return noun + (names.size() == 1 ? " " : "s ") + list(names);
    }

    public static String is(long number) {
        return agreeing(number, "is", "are");
    }

    public static String has(long number) {
        return agreeing(number, "has", "have");
    }

    public static String didYouMean(@Nullable Object guess, String otherwise) {
        return guess == null ? otherwise : "did you mean " + guess + "?";
    }

    /** An empty value would vanish in a sentence. */
    public static String value(String value) {
        return value.isEmpty() ? "\"\"" : value;
    }

    /** Formats a quantity as it was written, except that a count such as 2k cpus is spelt out as 2000. */
    public static String amount(String resource, Quantity amount) {
        if (amount.isUnlimited()) {
            return "more than 8Pi";
        }
        boolean isThousands = amount.millis() % 1000 == 0 && amount.units() < 1_000_000;
        return isThousands && !Resources.isBytes(resource) ? Long.toString(amount.units()) : amount.toString();
    }

    /** A sum of G and Gi has no short exact form, and is rounded. */
    public static String sum(String resource, Quantity amount) {
        String exact = amount(resource, amount);
        boolean isUnwieldy =
                Resources.isBytes(resource) && exact.length() > 7 && amount.units() >= MEBI && !amount.isUnlimited();
        return isUnwieldy ? "about " + (amount.units() + MEBI / 2) / MEBI + "Mi" : exact;
    }

    /** Converts from the scheduler's units, rounding down to a quantity that a person would write. */
    public static Quantity tidy(String resource, long count) {
        if (resource.equals(Resources.CPU)) {
            return new Quantity(count, false);
        }
        return Resources.isBytes(resource) && count >= MEBI
                ? new Quantity(Saturating.multiply(count - count % MEBI, 1000), true)
                : Quantity.of(count);
    }
}
