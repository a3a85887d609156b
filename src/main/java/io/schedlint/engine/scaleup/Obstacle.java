package io.schedlint.engine.scaleup;

import io.schedlint.cluster.autoscaling.Machine;
import io.schedlint.cluster.autoscaling.Pool;
import io.schedlint.filter.NewNodeTopology;
import io.schedlint.filter.framework.Reason;
import io.schedlint.model.Quantity;
import io.schedlint.model.Requirement;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.HostPort;
import io.schedlint.model.pod.Pod;
import java.util.List;

/**
 * Why a pool adds no node for a pod.
 *
 * @param isCertain false if the pool may have machines or labels that we do not know of, and that would do
 */
public record Obstacle(Pool pool, Detail detail, boolean isCertain) {
    /** The steps of an autoscaler's decision, in order. A pool that gets further is a better match for the pod. */
    public enum Step {
        LABELS,
        TAINTS,
        MACHINES,
        TOPOLOGY,
        /** The pool suits the pod, and its autoscaler does not act. */
        GROWTH
    }

    public sealed interface Detail {
        default Step step() {
            return Step.GROWTH;
        }
    }

    public record UnmetLabel(Requirement requirement) implements Detail {
        @Override
        public Step step() {
            return Step.LABELS;
        }
    }

    public record UntoleratedTaint(Taint taint) implements Detail {
        @Override
        public Step step() {
            return Step.TAINTS;
        }
    }

    public sealed interface OfMachines extends Detail {
        @Override
        default Step step() {
            return Step.MACHINES;
        }
    }

    /** @param requirements those of the pod and of the pool that are about the machine */
    public record NoInstanceType(List<Requirement> requirements) implements OfMachines {}

    /** @param machine the one that comes closest */
    public record TooSmall(Machine machine, String resource, List<Pod> daemonSetPods) implements OfMachines {}

    public record PortTaken(HostPort port, Pod daemonSetPod) implements OfMachines {}

    /** @param left how many values the pod leaves for the key */
    public record TooFewValues(String key, int minValues, int left) implements OfMachines {}

    public record Topology(NewNodeTopology.Conflict conflict) implements Detail {
        @Override
        public Step step() {
            return Step.TOPOLOGY;
        }
    }

    /** @param smallest what the smallest machine that suits the pod would add */
    public record AtLimit(String resource, Quantity limit, Quantity used, Quantity smallest) implements Detail {}

    public record AtMaximum(int maxSize) implements Detail {}

    public record AtMaxNodesTotal(int nodes) implements Detail {}

    /** @param key a label key that Karpenter does not let a pod require; empty for {@code matchFields} */
    public record IgnoredPod(String key) implements Detail {}

    public record ExpendablePod(int priorityCutoff) implements Detail {}

    /** The scheduler would not use the node that the autoscaler adds. */
    public record RejectedNode(Reason reason) implements Detail {}

    public enum Halted implements Detail {
        NOT_READY,
        NODE_CLASS_NOT_READY,
        BACKOFF,
        UNHEALTHY_GROUP,
        UNHEALTHY_CLUSTER
    }
}
