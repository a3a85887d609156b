package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Remedies;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.autoscaling.Pool;
import io.schedlint.engine.pools.PoolFit;
import io.schedlint.engine.pools.PoolOffer;
import io.schedlint.filter.FilterChain;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.Saturating;
import io.schedlint.model.node.AutoscalerStatus;
import io.schedlint.model.node.KarpenterPool;
import io.schedlint.model.node.MachineGroup;
import java.util.ArrayList;
import java.util.List;

/** The remedy of raising a pool's limits as far as the missing pods need. */
final class PoolLimits {
    /** No cluster has more. */
    private static final int MOST_NODES = 100_000;

    private PoolLimits() {}

    static void raise(Evidence evidence, Pool pool, Remedies fix) {
        long each = new PoolFit(new FilterChain(evidence.view().idle(), evidence.pod()), List.of(), evidence.kind())
                .podsPerNode(pool);
        long fromOthers = evidence.assessment().upperBound().offers().stream()
                .filter(offer -> !offer.pool().title().equals(pool.title()) && offer.likelyPods() > 0)
                .mapToLong(PoolOffer::podsNow)
                .reduce(0, Saturating::add);
        long pods = evidence.missing() - fromOthers;
        if (each == 0 || pods <= 0 || pods / each > MOST_NODES) {
            return;
        }
        int nodes = (int) ((pods - 1) / each + 1);
        int more = (int) Math.max(0, nodes - pool.maxNewNodes());
        String action =
                "raise the size limit of " + PoolCauses.title(evidence, pool) + " by " + Prose.count(more, "node");
        if (pool.source() instanceof KarpenterPool karpenter && karpenter.staticReplicas() == null) {
            raiseLimits(karpenter, pool.title(), evidence.request(), pods, nodes, fix);
        } else if (more > 0 && pool.source() instanceof KarpenterPool karpenter) {
            offer(action, karpenter.grown(karpenter.limits(), more), fix);
        } else if (more > 0 && pool.source() instanceof MachineGroup group) {
            offer(action, group.grown(more), fix);
        } else if (more > 0 && pool.source() instanceof AutoscalerStatus status) {
            offer(action, status.grown(pool.name(), more), fix);
        }
    }

    private static void raiseLimits(
            KarpenterPool pool, String title, Resources request, long pods, int nodes, Remedies fix) {
        Resources limits = pool.limits();
        List<String> changes = new ArrayList<>();
        for (String resource : pool.limits().names()) {
            Quantity added = resource.equals(KarpenterPool.NODES)
                    ? Quantity.of(nodes)
                    : request.get(resource).times(pods);
            Quantity needed = added.plus(pool.provisioned().get(resource));
            if (needed.exceeds(limits.get(resource))) {
                limits = limits.with(resource, needed);
                changes.add(resource + " " + Prose.sum(resource, needed));
            }
        }
        KarpenterPool raised = pool.grown(limits, 0);
        if (!changes.isEmpty()) {
            offer("raise the limits of " + title + " to at least " + Prose.list(changes), raised, fix);
        }
    }

    private static void offer(String action, ClusterObject grown, Remedies fix) {
        fix.addNodes(action, view -> view.edit().put(grown).build());
    }
}
