package io.schedlint.cluster.autoscaling;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.node.MachineGroup;
import io.schedlint.model.node.MachineTemplate;
import io.schedlint.model.node.NodeClaim;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The objects in a view that describe nodes that may be added. */
public interface PoolSources {
    List<Kind> OF_AUTOSCALERS = Stream.of(
                    MachineGroup.KINDS,
                    MachineTemplate.KINDS,
                    List.of(
                            Kind.NODE_POOL,
                            Kind.NODE_OVERLAY,
                            Kind.EC2_NODE_CLASS,
                            Kind.COMPUTE_CLASS,
                            Kind.CONFIG_MAP))
            .flatMap(List::stream)
            .toList();

    /** The autoscalers' kinds, NodeClaims, DaemonSets, and the two kinds that affect what DaemonSet pods take. */
    Set<Kind> KINDS = Stream.concat(
                    OF_AUTOSCALERS.stream(),
                    Stream.of(NodeClaim.KIND, DaemonSetOverhead.KIND, Kind.PRIORITY_CLASS, Kind.NAMESPACE))
            .collect(Collectors.toUnmodifiableSet());

    @Nullable
    ClusterObject get(ObjectKey key);

    /** In the order of their namespaces and names. */
    <T extends ClusterObject> List<T> list(Kind kind, Class<T> type);
}
