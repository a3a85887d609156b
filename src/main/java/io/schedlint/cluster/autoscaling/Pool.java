package io.schedlint.cluster.autoscaling;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Resources;
import io.schedlint.model.node.Taint;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A source of nodes that do not exist yet.
 *
 * @param title how a finding names it, such as "Karpenter NodePool gpu"
 * @param maxNewNodes how many nodes it may add to those that exist
 * @param ready whether it can grow now
 * @param limits a cap on all of its nodes together
 *
 * @param source the object that sets its limit; null where the cluster has none
 * @param members the existing nodes that belong to it, or that may if they cannot be identified
 * @param template null if it is not known how its autoscaler decides
 */
public record Pool(
        String name,
        String title,
        Kind kind,
        long maxNewNodes,
        boolean ready,
        Shape shape,
        Resources limits,
        @Nullable ClusterObject source,
        NodeSet members,
        @Nullable NodeTemplate template) {

    public enum Kind {
        /** Its nodes are as {@code shape} says. */
        DESCRIBED,
        /** GKE: like DESCRIBED for pods that name its taints. Nodes also get any label a pod selects and tolerates. */
        ON_DEMAND,
        /** A cluster-autoscaler group that has nodes. New nodes are like one of its members. */
        LIKE_EXISTING,
        /** A cluster-autoscaler group that is scaled to zero. */
        UNDECLARED,
        /** One node for each pod in a Fargate profile (not visible here). Selectors and taints are ignored. */
        FARGATE,
        /** Nothing is known, so any node may be added. */
        UNKNOWN,
        /** The cluster shows signs of an autoscaler, but nothing about the nodes that it adds. */
        UNSEEN,
        /** GKE: any node may be added for a pod that selects a ComputeClass that is not in the view. */
        UNSEEN_CLASS
    }

    /**
     * The nodes that a pool may make.
     *
     * @param machines gives the sizes of the nodes that have the given labels
     * @param daemons the DaemonSets that may run on its nodes
     */
    public record Shape(
            NodeLabels labels,
            List<Taint> taints,
            Function<NodeLabels, List<MachineSize>> machines,
            List<DaemonSetOverhead> daemons) {
        static final Shape ANY = of(NodeLabels.ANY, List.of(), MachineSize.ANY);

        static Shape of(NodeLabels labels, List<Taint> taints, MachineSize... machines) {
            return new Shape(labels, taints, unused -> List.of(machines), List.of());
        }
    }

    /** Whether its shape tells which labels its nodes have. */
    public boolean isDescribed() {
        return kind == Kind.DESCRIBED || kind == Kind.ON_DEMAND;
    }

    static Pool unlimited(String title, Kind kind, Shape shape) {
        return new Pool(title, title, kind, Long.MAX_VALUE, true, shape, Resources.NONE, null, NodeSet.NONE, null);
    }

    /** How much of its {@link #limits} is used. */
    public Resources provisioned() {
        return template instanceof NodePoolTemplate nodePool ? nodePool.provisioned() : Resources.NONE;
    }

    Pool withDaemonSets(List<DaemonSetOverhead> daemons) {
        // The taints of a group's nodes are worked out only when they are needed, so its list is narrowed then.
        List<DaemonSetOverhead> own = kind == Kind.DESCRIBED
                ? daemons.stream()
                        .filter(daemon -> shape.taints.stream().allMatch(daemon.rules()::tolerates))
                        .toList()
                : kind == Kind.LIKE_EXISTING ? daemons : List.of();
        return new Pool(
                name,
                title,
                kind,
                maxNewNodes,
                ready,
                new Shape(shape.labels, shape.taints, shape.machines, own),
                limits,
                source,
                members,
                template);
    }

    static Pool unseen(String title) {
        return unlimited(title, Kind.UNSEEN, Shape.of(NodeLabels.ANY, List.of(), MachineSize.UNSEEN));
    }
}
