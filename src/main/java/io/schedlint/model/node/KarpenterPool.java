package io.schedlint.model.node;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A Karpenter NodePool.
 *
 * @param nodeClassGroup {@code nodeClassRef.group}, which tells the providers apart
 * @param limits {@code spec.limits}, a cap on the whole pool
 * @param provisioned {@code status.resources}, with {@code status.nodes} as {@code nodes}
 * @param staticReplicas {@code spec.replicas}
 * @param minValues for some label keys, how many values the instance types of a new node must offer
 * @param ready the Ready condition is not False or Unknown
 * @param nodeClassReady the same for the NodeClassReady condition
 */
public record KarpenterPool(
        String name,
        Map<String, String> labels,
        List<Requirement> requirements,
        List<Taint> taints,
        List<Taint> startupTaints,
        String nodeClassGroup,
        String nodeClassKind,
        String nodeClassName,
        Resources limits,
        Resources provisioned,
        @Nullable Integer staticReplicas,
        int weight,
        Map<String, Integer> minValues,
        boolean ready,
        boolean nodeClassReady,
        boolean deleting)
        implements ClusterObject {

    /** The resource name under which {@code spec.limits} caps the number of nodes. */
    public static final String NODES = "nodes";

    public KarpenterPool withLimits(Resources raised) {
        return new KarpenterPool(
                name,
                labels,
                requirements,
                taints,
                startupTaints,
                nodeClassGroup,
                nodeClassKind,
                nodeClassName,
                raised,
                provisioned,
                staticReplicas,
                weight,
                minValues,
                ready,
                nodeClassReady,
                deleting);
    }

    @Override
    public ObjectKey key() {
        return ObjectKey.of(Kind.NODE_POOL, name);
    }
}
