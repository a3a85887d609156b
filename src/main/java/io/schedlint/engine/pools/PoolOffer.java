package io.schedlint.engine.pools;

import io.schedlint.cluster.autoscaling.Pool;

/**
 * What one pool could do for a workload.
 *
 * @param pods at most how many replicas its new nodes could take on an idle cluster, beyond what its present nodes take
 * @param likelyPods the same on the machines and labels that we know of
 * @param podsNow at most how many replicas fit on the nodes that the pool may still add today
 * @param replacesNodes whether it could also put other nodes in the place of its present ones
 */
public record PoolOffer(Pool pool, long pods, long likelyPods, long podsNow, boolean replacesNodes) {}
