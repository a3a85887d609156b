package io.schedlint.audit.capacity;

import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.Saturating;

/** One resource of a pool, or one name of a quota. */
public record Usage(String resource, Quantity total, Quantity taken, Quantity free) {
    /** From 0 to 100. */
    public int percent() {
        return total.isZero() ? 100 : (int) Math.min(100, 100.0 * taken.millis() / total.millis());
    }

    /** From the scheduler's units. */
    public static Quantity quantity(String resource, long amount) {
        long whole = Math.max(0, amount);
        return new Quantity(
                resource.equals(Resources.CPU) ? whole : Saturating.multiply(whole, 1000), Resources.isBytes(resource));
    }
}
