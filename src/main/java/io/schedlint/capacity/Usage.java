package io.schedlint.capacity;

import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.Saturating;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The usage of one resource in a node pool or in a ResourceQuota.
 *
 * @param used what the pods actually use; null if that was not measured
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

    /** The percentage that is taken, from 0 to 100. It is 0 if nothing is taken, even of a total of zero. */
    public int percent() {
        return share(taken);
    }

    /** The percentage that is not free, because it is taken or is on nodes that accept no pods. */
    public int fullness() {
        return Math.max(percent(), share(total.minus(free)));
    }

    /** The fullness of the fullest resource. */
    public static int fullness(List<Usage> resources) {
        return resources.stream().mapToInt(Usage::fullness).max().orElse(0);
    }

    private int share(Quantity part) {
        return part.isZero() ? 0 : (int) Math.min(100, 100.0 * part.millis() / total.millis());
    }

    /** Converts an amount in the scheduler's units, such as millicores or bytes. */
    public static Quantity quantity(String resource, long amount) {
        long whole = Math.max(0, amount);
        return new Quantity(
                resource.equals(Resources.CPU) ? whole : Saturating.multiply(whole, 1000), Resources.isBytes(resource));
    }
}
