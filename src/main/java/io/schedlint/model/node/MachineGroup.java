package io.schedlint.model.node;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Cluster API or OpenShift node group that has both of cluster-autoscaler's size annotations.
 *
 * @param pool with as much of the size as its annotations give
 * @param template null where it names none
 */
public record MachineGroup(
        ObjectKey key,
        DeclaredPool pool,
        int replicas,
        @Nullable ObjectKey template) implements ClusterObject {
    public static final List<Kind> KINDS =
            List.of(Kind.MACHINE_DEPLOYMENT, Kind.MACHINE_SET, Kind.MACHINE_POOL, Kind.OPENSHIFT_MACHINE_SET);

    public MachineGroup grown(int nodes) {
        return new MachineGroup(
                key,
                new DeclaredPool(
                        pool.name(), pool.maxNodes() + nodes, pool.labels(), pool.taints(), pool.allocatable()),
                replicas,
                template);
    }
}
