package io.schedlint.engine.scaleup;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.autoscaling.NodeGroupTemplate;
import io.schedlint.cluster.autoscaling.NodePoolTemplate;
import io.schedlint.cluster.autoscaling.Pool;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.engine.simulation.NodeSupply;
import io.schedlint.engine.simulation.PodSetPlacement;
import io.schedlint.filter.NewNodeTopology;
import io.schedlint.filter.framework.Reason;
import io.schedlint.filter.framework.Rejection;
import io.schedlint.model.Effort;
import io.schedlint.model.Labels;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.NodeRules;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The cluster's autoscalers in one simulation. They add only nodes that are known to exist, under their own rules, and the
 * scheduler's filters then decide whether the pods get those nodes.
 */
public final class Autoscalers implements NodeSupply {
    /** No real node's name has this prefix. */
    public static final String NEW_NODE = "new:";

    /** A larger scale-up is not simulated to its end, and so is not promised. */
    private static final int MOST_NODES = 1000;

    private final List<GrowingPool> pools = new ArrayList<>();
    private final List<LaunchedNode> launched = new ArrayList<>();
    private final Map<List<Object>, Choice> matches = new HashMap<>();
    private List<PlannedNode> lastBatch = List.of();
    private List<Obstacle> obstacles = List.of();

    /** @param used how much of a NodePool's limits is taken at the start */
    private Autoscalers(ClusterView view, BiFunction<Pool, NodePoolTemplate, Resources> used) {
        // A group that is described twice has one template.
        Set<String> titles = new HashSet<>();
        for (Pool pool : view.pools()) {
            Effort.spend(1);
            if (pool.template() instanceof NodePoolTemplate template) {
                pools.add(new GrowingNodePool(pool, template, used.apply(pool, template)));
            } else if (pool.template() instanceof NodeGroupTemplate template && titles.add(pool.title())) {
                pools.add(new GrowingNodeGroup(pool, template));
            }
        }
        pools.sort(Comparator.comparingInt(pool -> pool instanceof GrowingNodePool nodePool
                ? -nodePool.template().nodePool().weight()
                : 0));
    }

    public static Autoscalers of(ClusterView view) {
        return new Autoscalers(view, (pool, template) -> template.provisioned());
    }

    /** @param kept the nodes that the pod can use. Karpenter removes the others from an idle cluster. */
    public static Autoscalers ofIdle(ClusterView view, NodeSet kept) {
        return new Autoscalers(
                view, (pool, template) -> template.capacityOf(pool.members().within(kept)));
    }

    public List<LaunchedNode> launched() {
        return List.copyOf(launched);
    }

    /** For each pool, why it added no node for the last pod that stayed Pending. */
    public List<Obstacle> obstacles() {
        return obstacles;
    }

    @Override
    public List<NewNode> nodesFor(PodSetPlacement placement, long pendingPods) {
        List<List<Requirement>> alternatives = PoolMatcher.alternatives(placement.chain());
        List<Choice> choices = new ArrayList<>();
        alternatives.forEach(requirements -> pools.forEach(pool -> choices.add(choice(pool, requirements, placement))));
        NodeBatch batch = new NodeBatch(placement, topology(placement), choices);
        lastBatch = batch.plan(pendingPods, MOST_NODES - launched.size());
        obstacles = !lastBatch.isEmpty()
                ? List.of()
                : pools.stream()
                        .map(pool -> batch.obstacle(pool.pool()))
                        .filter(Objects::nonNull)
                        .toList();
        for (PlannedNode node : lastBatch) {
            node.choice.pool().count(node.machine(), 1);
            launched.add(new LaunchedNode(node.choice.pool().pool(), node.machine(), node.pods));
        }
        return lastBatch.stream().map(node -> node.launch(placement.view())).toList();
    }

    /** A real node would get storage capacity and devices that we cannot foresee, but no volume that already exists. */
    @Override
    public void rejected(List<Rejection> reasons) {
        Reason reason = reasons.isEmpty() ? Reason.INSUFFICIENT : reasons.get(0).reason();
        lastBatch.forEach(node -> node.choice.pool().count(node.machine(), -1));
        launched.subList(launched.size() - lastBatch.size(), launched.size()).clear();
        boolean isCertain =
                reason == Reason.NO_VOLUME || reason == Reason.CLAIM_IN_USE || reason == Reason.DEVICES_ELSEWHERE;
        obstacles = pools.stream()
                .map(pool -> new Obstacle(pool.pool(), new Obstacle.RejectedNode(reason), isCertain))
                .toList();
    }

    /** A refusal is reported only for a pool that may suit the pod, and then it is the better reason. */
    private Choice choice(GrowingPool pool, List<Requirement> requirements, PodSetPlacement placement) {
        Choice matched = matches.computeIfAbsent(
                List.of(
                        pool,
                        requirements,
                        placement.admitted().pod(),
                        placement.victims().size()),
                unused -> PoolMatcher.match(pool, requirements, placement));
        Obstacle refusal =
                matched instanceof Choice.None none && none.obstacle().isCertain() ? null : pool.refusal(placement);
        return refusal == null ? matched : new Choice.None(refusal);
    }

    private NewNodeTopology topology(PodSetPlacement placement) {
        NewNodeTopology topology = new NewNodeTopology(placement.chain());
        NodeRules rules = placement.chain().pod().spec().nodeRules();
        if (!placement.view().isIdle()) {
            topology.addDomains(spread -> pools.stream()
                    .flatMap(pool -> pool instanceof GrowingNodePool nodePool
                            ? nodePool.domains(spread, rules).stream()
                            : Stream.empty())
                    .filter(value -> allows(rules, spread.topologyKey(), value))
                    .toList());
        }
        return topology;
    }

    /** Only the pod's requirements on the topology key itself take a domain out of Karpenter's count. */
    private static boolean allows(NodeRules rules, String key, String value) {
        Predicate<Requirement> accepts = requirement ->
                !Labels.stable(requirement.key()).equals(Labels.stable(key)) || requirement.accepts(value);
        return Requirement.equal(rules.nodeSelector()).stream().allMatch(accepts)
                && (rules.affinity().isEmpty()
                        || rules.affinity().stream()
                                .anyMatch(term -> term.expressions().stream().allMatch(accepts)));
    }
}
