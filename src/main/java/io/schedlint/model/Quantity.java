package io.schedlint.model;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A non-negative Kubernetes quantity in thousandths, the precision at which the API server stores resource lists.
 * Amounts past 2^63 thousandths (8 Pi) are held as that maximum.
 *
 * @param binary whether it prints with the suffixes Ki, Mi, Gi
 */
public record Quantity(long millis, boolean binary) implements Comparable<Quantity> {
    public static final Quantity ZERO = new Quantity(0, false);
    public static final Quantity UNLIMITED = new Quantity(Long.MAX_VALUE, false);

    private static final int LONGEST_TEXT = 100;
    private static final Pattern SYNTAX =
            Pattern.compile("([+-]?(?:\\d+\\.?\\d*|\\.\\d+))(?:([KMGTPE]i)|[eE]([+-]?\\d{1,18})|([numkMGTPE]))?");
    private static final String BINARY_SUFFIXES = "KMGTPE";
    private static final String DECIMAL_SUFFIXES = "num kMGTPE";

    /** @throws IllegalArgumentException with a message for the author, if Kubernetes would refuse the text */
    public static Quantity parse(String text) {
        Matcher parts = SYNTAX.matcher(text.strip());
        if (text.length() > LONGEST_TEXT || !parts.matches()) {
            throw new IllegalArgumentException(
                    "not a quantity: write a number with at most one of the suffixes m, k, M, G, T, Ki, Mi, Gi, Ti");
        }
        BigDecimal number = new BigDecimal(parts.group(1));
        if (number.signum() < 0) {
            throw new IllegalArgumentException("a quantity must not be negative");
        }
        String binarySuffix = parts.group(2);
        long exponent = 0;
        if (binarySuffix != null) {
            number = number.multiply(
                    BigDecimal.valueOf(1024L << (10 * BINARY_SUFFIXES.indexOf(binarySuffix.charAt(0)))));
        } else if (parts.group(3) != null) {
            exponent = Long.parseLong(parts.group(3));
        } else if (parts.group(4) != null) {
            exponent = 3L * (DECIMAL_SUFFIXES.indexOf(parts.group(4)) - 3);
        }
        // With an exponent beyond this, any number that fits in the text is already the minimum or maximum amount.
        int bounded = (int) Math.max(-2 * LONGEST_TEXT, Math.min(2 * LONGEST_TEXT, exponent));
        BigDecimal millis = number.scaleByPowerOfTen(bounded + 3).setScale(0, RoundingMode.UP);
        return new Quantity(millis.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue(), binarySuffix != null);
    }

    public static Quantity of(long units) {
        return new Quantity(Saturating.multiply(units, 1000), false);
    }

    /** Rounded up, as the scheduler counts everything but cpu. */
    public long units() {
        return millis / 1000 + (millis % 1000 == 0 ? 0 : 1);
    }

    public boolean isZero() {
        return millis == 0;
    }

    public boolean isUnlimited() {
        return millis == Long.MAX_VALUE;
    }

    public boolean exceeds(Quantity other) {
        return millis > other.millis;
    }

    public Quantity plus(Quantity other) {
        return new Quantity(Saturating.add(millis, other.millis), isZero() ? other.binary : binary);
    }

    /** Never below zero. */
    public Quantity minus(Quantity other) {
        return isUnlimited() ? this : new Quantity(Math.max(0, millis - other.millis), binary);
    }

    public Quantity times(long factor) {
        return new Quantity(Saturating.multiply(millis, factor), binary);
    }

    public Quantity max(Quantity other) {
        return other.exceeds(this) ? other : this;
    }

    @Override
    public int compareTo(Quantity other) {
        return Long.compare(millis, other.millis);
    }

    /** The canonical form: an integer with the largest exact suffix of its family. */
    @Override
    public String toString() {
        if (millis % 1000 != 0) {
            return millis + "m";
        }
        long number = millis / 1000;
        int base = binary ? 1024 : 1000;
        int steps = 0;
        while (number != 0 && number % base == 0) {
            number /= base;
            steps++;
        }
        if (steps == 0) {
            return Long.toString(number);
        }
        return number + (binary ? BINARY_SUFFIXES.charAt(steps - 1) + "i" : "" + DECIMAL_SUFFIXES.charAt(steps + 3));
    }
}
