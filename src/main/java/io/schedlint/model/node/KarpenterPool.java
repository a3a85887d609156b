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
 * @param ready the Ready condition is not False or Unknown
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
        boolean ready,
        boolean deleting)
        implements ClusterObject {

    /** The resource name under which {@code spec.limits} caps the number of nodes. */
    public static final String NODES = "nodes";

    /** @param nodes how many to add to the replicas of a static NodePool */
    public KarpenterPool grown(Resources raised, int nodes) {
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
                staticReplicas == null ? null : staticReplicas + nodes,
                ready,
                deleting);
    }

    @Override
    public ObjectKey key() {
        return ObjectKey.of(Kind.NODE_POOL, name);
    }
}
