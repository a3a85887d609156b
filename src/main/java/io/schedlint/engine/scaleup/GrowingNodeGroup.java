package io.schedlint.engine.scaleup;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.autoscaling.DaemonSetOverhead;
import io.schedlint.cluster.autoscaling.Machine;
import io.schedlint.cluster.autoscaling.NodeGroupTemplate;
import io.schedlint.cluster.autoscaling.NodeLabels;
import io.schedlint.cluster.autoscaling.NodeTemplate;
import io.schedlint.cluster.autoscaling.Pool;
import io.schedlint.engine.simulation.PodSetPlacement;
import io.schedlint.model.Effort;
import io.schedlint.model.node.Node;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.Pod;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** cluster-autoscaler's rules for one node group. On the idle cluster, the group is healthy and other groups may have shrunk. */
final class GrowingNodeGroup implements GrowingPool {
    private final Pool pool;
    private final NodeGroupTemplate template;
    private final NodeGroupTemplate.State state;
    private int added;

    GrowingNodeGroup(Pool pool, NodeGroupTemplate template) {
        this.pool = pool;
        this.template = template;
        state = template.state();
    }

    @Override
    public Pool pool() {
        return pool;
    }

    @Override
    public NodeTemplate template() {
        return template;
    }

    @Override
    public boolean requiresToleration(Taint taint, ClusterView view) {
        return !view.passes(taint);
    }

    /** The template has the pods of the node that it copies, so it lacks those that were preempted on every node. */
    @Override
    public List<Pod> daemonSetPods(PodSetPlacement placement, NodeLabels labels) {
        ClusterView view = placement.view();
        Node model = template.node();
        Predicate<DaemonSetOverhead> isGone = daemon -> daemon.mayBePreemptedBy(
                        placement.chain().pod())
                && (view.isIdle()
                        || placement.victims().stream()
                                        .filter(victim -> Objects.equals(
                                                victim.owner(), daemon.pod().owner()))
                                        .count()
                                >= Math.max(1, state.size()));
        return Stream.concat(
                        DaemonSetPods.thatMayRun(this, view)
                                .filter(isGone.negate())
                                .map(daemon -> DaemonSetPods.asItRuns(daemon, view)),
                        model == null ? Stream.empty() : DaemonSetPods.withoutController(model.name(), view))
                .toList();
    }

    @Override
    public boolean seesDaemonSetPodsAsPartners() {
        return true;
    }

    @Override
    public @Nullable Obstacle refusal(PodSetPlacement placement) {
        Obstacle.Detail detail =
                placement.view().isIdle() ? null : haltedFor(placement.chain().pod());
        detail = detail != null ? detail : limitReached(List.of(), placement.view());
        return detail == null ? null : new Obstacle(pool, detail, true);
    }

    private Obstacle.@Nullable Detail haltedFor(Pod pod) {
        if (pod.spec().priority().rank() < state.flags().expendablePriority()) {
            return new Obstacle.ExpendablePod(state.flags().expendablePriority());
        }
        if (!state.isClusterHealthy()) {
            return Obstacle.Halted.UNHEALTHY_CLUSTER;
        }
        return switch (state.health()) {
            case HEALTHY -> null;
            case BACKOFF -> Obstacle.Halted.BACKOFF;
            case UNHEALTHY -> Obstacle.Halted.UNHEALTHY_GROUP;
        };
    }

    @Override
    public Choice withinLimits(Choice.Nodes nodes, List<PlannedNode> batch, ClusterView view) {
        Obstacle.Detail limit = limitReached(batch, view);
        return limit == null ? nodes : Choice.none(this, limit, true);
    }

    private Obstacle.@Nullable Detail limitReached(List<PlannedNode> batch, ClusterView view) {
        Effort.spend(batch.size() / 8);
        long size = state.size()
                + added
                + batch.stream().filter(node -> node.choice.pool().equals(this)).count();
        if (size >= state.maxSize()) {
            return new Obstacle.AtMaximum(state.maxSize());
        }
        int total = state.flags().maxNodesTotal();
        return total > 0 && (view.isIdle() ? size : view.nodes().size() + batch.size()) >= total
                ? new Obstacle.AtMaxNodesTotal(total)
                : null;
    }

    @Override
    public Map<String, String> labels(Machine machine, NodeLabels labels, Set<String> keys) {
        return machine.labels();
    }

    @Override
    public void count(Machine machine, int copies) {
        added += copies;
    }
}
