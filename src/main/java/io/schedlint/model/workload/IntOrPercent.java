package io.schedlint.model.workload;

/** A number of pods, or a share of them. */
public record IntOrPercent(int amount, boolean percent) {
    public static final IntOrPercent ZERO = new IntOrPercent(0, false);

    public static final IntOrPercent ONE = new IntOrPercent(1, false);

    public long roundedUp(long total) {
        return percent ? (total * amount + 99) / 100 : amount;
    }

    public long roundedDown(long total) {
        return percent ? total * amount / 100 : amount;
    }

    @Override
    public String toString() {
        return amount + (percent ? "%" : "");
    }
}
