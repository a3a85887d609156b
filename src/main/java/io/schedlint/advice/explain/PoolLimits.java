package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Remedies;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.autoscaling.Pool;
import io.schedlint.engine.Engine;
import io.schedlint.engine.scaleup.Autoscalers;
import io.schedlint.engine.scaleup.LaunchedNode;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.Saturating;
import io.schedlint.model.node.AutoscalerStatus;
import io.schedlint.model.node.KarpenterPool;
import io.schedlint.model.node.MachineGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The remedy of raising a pool's limits. It simulates the scale-up without them, to see how far they must go. */
final class PoolLimits {
    /** More than any simulation adds. */
    private static final int PLENTY = 100_000;

    private PoolLimits() {}

    static void raise(Evidence evidence, Pool pool, Remedies fix) {
        String title = PoolCauses.title(evidence, pool);
        if (pool.source() instanceof KarpenterPool nodePool) {
            raiseLimits(nodePool, pool, title, nodesNeeded(evidence, pool, nodePool.withLimits(Resources.NONE)), fix);
            return;
        }
        ClusterObject unlimited = grown(pool, PLENTY);
        long more =
                unlimited == null ? 0 : nodesNeeded(evidence, pool, unlimited).size() - pool.maxNewNodes();
        if (more > 0) {
            offer(
                    "raise the size limit of " + title + " by " + Prose.count(more, "node"),
                    Objects.requireNonNull(grown(pool, (int) more)),
                    fix);
        }
    }

    private static List<LaunchedNode> nodesNeeded(Evidence evidence, Pool pool, ClusterObject unlimited) {
        ClusterView view = evidence.view().edit().put(unlimited).build();
        Autoscalers autoscalers = Autoscalers.of(view);
        new Engine(
                        view,
                        evidence.assessment().submission(),
                        evidence.attempt().placement().deadline())
                .simulate(autoscalers);
        return autoscalers.launched().stream()
                .filter(node -> node.pool().title().equals(pool.title()))
                .toList();
    }

    /** Null for a pool whose limit is not set in the cluster. */
    private static @Nullable ClusterObject grown(Pool pool, int nodes) {

        if (pool.source() instanceof MachineGroup group) {
            return group.grown(nodes);
        }
        return pool.source() instanceof AutoscalerStatus status ? status.grown(pool.name(), nodes) : null;
    }

    private static void raiseLimits(
            KarpenterPool nodePool, Pool pool, String title, List<LaunchedNode> nodes, Remedies fix) {
        Resources needed = pool.provisioned().plus(LaunchedNode.capacityOf(nodes));
        Resources limits = nodePool.limits();
        List<String> changes = new ArrayList<>();
        for (String resource :
                nodes.isEmpty() ? Set.<String>of() : nodePool.limits().names()) {
            Quantity amount = Resources.isBytes(resource)
                    ? wholeGibibytes(needed.get(resource))
                    : Quantity.of(needed.get(resource).units());
            if (amount.exceeds(limits.get(resource))) {
                limits = limits.with(resource, amount);
                changes.add(resource + " " + Prose.amount(resource, amount));
            }
        }
        if (!changes.isEmpty()) {
            offer(
                    "raise the limits of " + title + " to at least " + Prose.list(changes),
                    nodePool.withLimits(limits),
                    fix);
        }
    }

    private static Quantity wholeGibibytes(Quantity amount) {
        long gibibytes = ((amount.units() - 1) >> 30) + 1;
        return new Quantity(Saturating.multiply(gibibytes << 30, 1000), true);
    }

    private static void offer(String action, ClusterObject grown, Remedies fix) {
        fix.addNodes(action, view -> view.edit().put(grown).build());
    }
}
