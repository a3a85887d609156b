package io.schedlint.model.workload;

import java.util.Arrays;
import java.util.List;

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
        ROLLING("RollingUpdate"),
        RECREATE("Recreate"),
        ON_DELETE("OnDelete");

        private final String title;

        Type(String title) {
            this.title = title;
        }
    }

    /** @param others the kind's strategy types besides RollingUpdate */
    public static Strategy read(
            Fields document, String pointer, IntOrPercent usualSurge, IntOrPercent usualUnavailable, Type... others) {
        String[] titles = new String[others.length + 1];
        Arrays.setAll(titles, index -> index == 0 ? Type.ROLLING.title : others[index - 1].title);
        int chosen = List.of(titles).indexOf(document.oneOf(pointer + "/type", titles));
        return new Strategy(
                chosen == 0 ? Type.ROLLING : others[chosen - 1],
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
