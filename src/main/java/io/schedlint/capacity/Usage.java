package io.schedlint.capacity;

import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.Saturating;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One resource of a pool, or one name of a quota.
 *
 * @param used what the pods really use; null where that was not measured
 */
public record Usage(
        String resource,
        Quantity total,
        Quantity taken,
        Quantity free,
        @Nullable Quantity used) {
    public int usedPercent() {
        return used == null ? 0 : share(used);
    }

    /** The share that is taken, from 0 to 100. Nothing of nothing is none. */
    public int percent() {
        return share(taken);
    }

    /** The share that is not free: what is taken, and what lies on nodes that take no pods. */
    public int fullness() {
        return Math.max(percent(), share(total.minus(free)));
    }

    /** That of the fullest. */
    public static int fullness(List<Usage> resources) {
        return resources.stream().mapToInt(Usage::fullness).max().orElse(0);
    }

    private int share(Quantity part) {
        return part.isZero() ? 0 : (int) Math.min(100, 100.0 * part.millis() / total.millis());
    }

    /** From the scheduler's units. */
    public static Quantity quantity(String resource, long amount) {
        long whole = Math.max(0, amount);
        return new Quantity(
                resource.equals(Resources.CPU) ? whole : Saturating.multiply(whole, 1000), Resources.isBytes(resource));
    }
}
