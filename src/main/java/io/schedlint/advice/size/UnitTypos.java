package io.schedlint.advice.size;

import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import org.jspecify.annotations.Nullable;

/** Detects quantities that were probably meant in another unit. */
public final class UnitTypos {
    private static final long MEBI = 1024 * 1024;
    private static final long GIBI = 1024 * MEBI;

    private UnitTypos() {}

    /** Guesses what a quantity too large to schedule meant: 500m for 500 or 500Mi cpus, 512Mi for 512Gi. */
    public static @Nullable Quantity ofHuge(String resource, Quantity amount) {
        long units = amount.units();
        if (amount.millis() % 1000 != 0 || amount.isUnlimited()) {
            return null;
        }
        if (resource.equals(Resources.CPU)) {
            long mega = amount.binary() ? MEBI : 1_000_000;
            long meant = units % mega == 0 ? units / mega : units;
            return meant >= 100 || (meant >= 10 && meant != units) || meant == 50 ? new Quantity(meant, false) : null;
        }
        boolean isGibibytes = resource.equals(Resources.MEMORY) && units % GIBI == 0 && units / GIBI >= 256;
        return isGibibytes ? new Quantity(amount.millis() / 1024, true) : null;
    }

    /** Guesses what a uselessly small number of bytes meant: 256Mi for 256m or 256. */
    public static @Nullable Quantity ofTiny(String resource, Quantity amount) {
        if (amount.isZero() || amount.millis() > 100_000_000 || amount.binary() || !Resources.isBytes(resource)) {
            return null;
        }
        long meant = amount.millis() % 1000 == 0 ? amount.units() : amount.millis();
        return new Quantity(meant * MEBI * 1000, true);
    }
}
