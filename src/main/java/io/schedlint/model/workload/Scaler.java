package io.schedlint.model.workload;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import java.util.List;
import java.util.Set;

/**
 * A HorizontalPodAutoscaler, or KEDA's ScaledObject.
 *
 * @param most the maximum replicas; the largest int if it states none
 * @param resources which of cpu and memory it scales on
 * @param ignoredCodes the entries of the {@code schedlint.io/ignore} annotation
 */
public record Scaler(
        ObjectKey key, ObjectKey target, int least, int most, Set<String> resources, Set<String> ignoredCodes)
        implements ClusterObject {
    public static final List<Kind> KINDS = List.of(Kind.SCALED_OBJECT, Kind.POD_AUTOSCALER);

    /** Clamps the replicas to its range. A workload that is scaled to zero stays at zero. */
    public int applyTo(int replicas) {
        return replicas == 0 ? 0 : Math.max(least, Math.min(replicas, Math.max(1, most)));
    }

    /** @param end min or max */
    public String field(String end) {
        return end + (key.kind().equals(Kind.SCALED_OBJECT) ? "ReplicaCount" : "Replicas");
    }

    @Override
    public String toString() {
        return key.kind().title() + " " + key.name();
    }
}
