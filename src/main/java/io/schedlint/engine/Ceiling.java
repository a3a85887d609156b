package io.schedlint.engine;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeSets;
import io.schedlint.engine.admission.Admitted;
import io.schedlint.engine.placement.Deadline;
import io.schedlint.engine.placement.Simulation;
import io.schedlint.engine.pools.Offer;
import io.schedlint.engine.pools.PoolFit;
import io.schedlint.engine.rollout.DaemonSetController;
import io.schedlint.engine.rollout.StatefulSetController;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.Headroom;
import io.schedlint.model.Saturating;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.storage.Claim;
import io.schedlint.model.workload.Workload;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;

/**
 * At most how many of a workload's pods could run on the cluster idle and healthy, with every pool grown to its limit.
 * It is an upper bound, never the result of trying: only such a bound can prove a {@code never}.
 *
 * @param created by admission and quota
 * @param fitting by the nodes and pools
 */
public record Ceiling(long created, long fitting, List<Offer> offers) {
    static final Ceiling UNKNOWN = new Ceiling(Long.MAX_VALUE, Long.MAX_VALUE, List.of());

    public long pods() {
        return Math.min(created, fitting);
    }

    /** @param kept running pods of the workload that stay where they are, and count towards {@code wanted} */
    static Ceiling of(ClusterView view, Admitted admitted, int wanted, List<Pod> kept, Deadline deadline) {
        Simulation idle = new Simulation(
                view.idle(),
                admitted.mayGainTolerations() ? admitted.toleratingEverything() : admitted,
                deadline,
                false);
        idle.adopt(kept);
        Workload workload = admitted.workload();
        SortedMap<Integer, List<Claim>> claims = StatefulSetController.claims(view, workload, wanted);
        claims.values().forEach(own -> own.forEach(idle::adopt));
        long created = Math.min(
                Saturating.add(
                        kept.size(),
                        admitted.isRefusedForGood() ? 0 : idle.quota().room()),
                Saturating.add(
                        Math.max(claims.size(), kept.size()), idle.quota().roomForClaims()));

        FilterChain chain = idle.chain();
        boolean isDaemon = admitted.kind().isDaemon();
        List<Offer> offers = offers(chain, chain.volumes().differByReplica(), isDaemon);
        int needed = Math.max(1, wanted - kept.size());
        long fitting;
        if (isDaemon) {
            BitSet targets = DaemonSetController.targets(chain.view().nodes(), admitted.targeting());
            fitting = NodeSets.both(targets, Headroom.ignoringSkew(chain).usable())
                    .cardinality();
        } else {
            fitting = (offers.isEmpty() ? idle.headroom() : Headroom.ignoringSkew(chain))
                    .count(needed)
                    .pods();
        }
        for (Offer offer : offers) {
            fitting = Saturating.add(fitting, offer.pods());
        }
        if (chain.volumes().sharesSinglePodClaim()) {
            fitting = Math.min(fitting, kept.isEmpty() ? 1 : 0);
        }
        long stranded = stranded(view, idle.admitted(), claims.keySet(), kept, deadline);
        fitting = Saturating.add(kept.size(), fitting);
        return new Ceiling(created, stranded == 0 ? fitting : Math.min(fitting, wanted - stranded), offers);
    }

    private static List<Offer> offers(FilterChain chain, boolean ignoresVolumes, boolean isDaemon) {
        return chain.view().pools().isEmpty()
                ? List.of()
                : new PoolFit(
                                chain,
                                ignoresVolumes ? List.of() : chain.volumes().mounts(),
                                isDaemon)
                        .offers();
    }

    /** The replicas whose own volumes tie them to no node that they could use. */
    private static long stranded(
            ClusterView view, Admitted admitted, Set<Integer> ordinals, List<Pod> kept, Deadline deadline) {
        Set<String> running = kept.stream().map(Pod::name).collect(Collectors.toSet());
        long stranded = 0;
        for (int ordinal : ordinals) {
            deadline.check();
            Pod replica = admitted.replica(ordinal);
            if (!running.contains(replica.name())) {
                FilterChain chain = new FilterChain(view.idle(), replica);
                stranded += chain.feasible().isEmpty()
                                && offers(chain, false, false).isEmpty()
                        ? 1
                        : 0;
            }
        }
        return stranded;
    }
}
