package io.schedlint.cluster.autoscaling;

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
 * @param provisioned how much of that cap is taken
 * @param source the object that sets its limit; null where the cluster has none
 */
public record Pool(
        String name,
        String title,
        Kind kind,
        long maxNewNodes,
        boolean ready,
        Shape shape,
        Resources limits,
        Resources provisioned,
        @Nullable ClusterObject source) {

    public enum Kind {
        /** Its nodes are as {@code shape} says. */
        DESCRIBED,
        /** GKE: as described, for the pods that name its taints, and with any label that a pod both selects and tolerates. */
        ON_DEMAND,
        /** A cluster-autoscaler group with nodes: new ones are like some node that exists. */
        LIKE_EXISTING,
        /** A cluster-autoscaler group at zero. */
        UNDECLARED,
        /** A node for each pod of a profile that the cluster does not show. Selectors and taints play no part. */
        FARGATE,
        /** Nothing is known, so any node may come. */
        UNKNOWN,
        /** The cluster shows signs of it, and nothing of its nodes. */
        UNSEEN,
        /** GKE: any node, for a pod that names a compute class which the view lacks. */
        UNSEEN_CLASS
    }

    /**
     * The nodes that a pool may make.
     *
     * @param machines the sizes of those that have some of its labels
     * @param daemons those that are sure to run on each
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
        return new Pool(title, title, kind, Long.MAX_VALUE, true, shape, Resources.NONE, Resources.NONE, null);
    }

    Pool runningThoseOf(List<DaemonSetOverhead> daemons) {
        List<DaemonSetOverhead> own = daemons.stream()
                .filter(daemon -> kind == Kind.DESCRIBED
                        && shape.labels.surelyMeet(daemon.rules())
                        && shape.taints.stream().allMatch(daemon.rules()::tolerates))
                .toList();
        return new Pool(
                name,
                title,
                kind,
                maxNewNodes,
                ready,
                new Shape(shape.labels, shape.taints, shape.machines, own),
                limits,
                provisioned,
                source);
    }

    static Pool unseen(String title) {
        return unlimited(title, Kind.UNSEEN, Shape.of(NodeLabels.ANY, List.of(), MachineSize.UNSEEN));
    }
}
