package io.schedlint.cluster.growth;

import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.node.Taint;
import java.util.List;
import java.util.function.Predicate;

/**
 * A source of nodes that do not exist yet.
 *
 * @param title how a finding names it, such as "Karpenter NodePool gpu"
 * @param maxNewNodes how many nodes it may add to those that exist
 * @param ready whether it can grow now
 * @param limits a cap on all of its nodes together
 * @param provisioned how much of that cap is taken
 */
public record Pool(
        String name,
        String title,
        Kind kind,
        long maxNewNodes,
        boolean ready,
        Shape shape,
        Resources limits,
        Resources provisioned) {

    public enum Kind {
        /** Its nodes are as {@code shape} says. */
        DESCRIBED,
        /** GKE: as described, and with any label and taint that a pod both selects and tolerates. */
        ON_DEMAND,
        /** A cluster-autoscaler group with nodes: new ones are like some node that exists. */
        LIKE_EXISTING,
        /** A cluster-autoscaler group at zero. */
        UNDECLARED,
        /** A node for each pod of a profile that the cluster does not show. Selectors and taints play no part. */
        FARGATE,
        /** Nothing is known, so any node may come. */
        UNKNOWN
    }

    /**
     * The nodes that a pool may make.
     *
     * @param labels conditions that each node's labels meet
     * @param openKeys prefixes of the further keys that a node may have, with any value
     * @param size the most that one node offers; cpu, memory and the like are unbounded where not listed
     * @param devices whether a node may have an extended resource that {@code size} does not list
     */
    public record Shape(
            List<Requirement> labels,
            List<String> openKeys,
            List<Taint> taints,
            Resources size,
            Predicate<String> devices) {
        static final Shape ANY = new Shape(List.of(), List.of(""), List.of(), Resources.NONE, unused -> true);
    }

    /** Whether its shape tells which labels its nodes have. */
    public boolean isDescribed() {
        return kind == Kind.DESCRIBED || kind == Kind.ON_DEMAND;
    }

    static Pool unlimited(String title, Kind kind, Shape shape) {
        return new Pool(title, title, kind, Long.MAX_VALUE, true, shape, Resources.NONE, Resources.NONE);
    }
}
