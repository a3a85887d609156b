package io.schedlint.model.workload;

/**
 * How a controller replaces pods, with the kind's defaults filled in.
 *
 * @param partition a StatefulSet's lowest ordinal to update
 * @param ordered a StatefulSet with {@code podManagementPolicy: OrderedReady}
 * @param firstOrdinal a StatefulSet's {@code ordinals.start}
 */
public record Strategy(
        Type type,
        IntOrPercent maxSurge,
        IntOrPercent maxUnavailable,
        int partition,
        boolean ordered,
        int firstOrdinal) {
    /** For the kinds that never replace a pod. */
    public static final Strategy NONE = new Strategy(Type.ON_DELETE, IntOrPercent.ZERO, IntOrPercent.ZERO, 0, false, 0);

    public enum Type {
        ROLLING,
        RECREATE,
        ON_DELETE
    }

    /** @param other what the kind does when it does not roll */
    public static Strategy read(
            Fields document, String pointer, Type other, IntOrPercent usualSurge, IntOrPercent usualUnavailable) {
        String type =
                document.oneOf(pointer + "/type", "RollingUpdate", other == Type.RECREATE ? "Recreate" : "OnDelete");
        return new Strategy(
                type.equals("RollingUpdate") ? Type.ROLLING : other,
                document.intOrPercent(pointer + "/rollingUpdate/maxSurge", usualSurge),
                document.intOrPercent(pointer + "/rollingUpdate/maxUnavailable", usualUnavailable),
                0,
                false,
                0);
    }

    public boolean rolls() {
        return type == Type.ROLLING;
    }

    public boolean surges() {
        return maxSurge.amount() > 0;
    }

    /** How many of a Deployment's pods may be missing during a rolling update. */
    public long unavailable(int replicas) {
        long allowed = Math.min(replicas, maxUnavailable.roundedDown(replicas));
        return allowed == 0 && maxSurge.roundedUp(replicas) == 0 ? 1 : allowed;
    }
}
