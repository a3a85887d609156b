package io.schedlint.engine;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.engine.admission.Admitted;
import io.schedlint.engine.placement.Deadline;
import io.schedlint.engine.placement.Simulation;
import io.schedlint.engine.pools.Offer;
import io.schedlint.engine.pools.PoolFit;
import io.schedlint.engine.rollout.DaemonSetController;
import io.schedlint.engine.rollout.StatefulSetController;
import io.schedlint.filter.Bound;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.Headroom;
import io.schedlint.model.Saturating;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.storage.Claim;
import io.schedlint.model.workload.Workload;
import java.util.HashSet;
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
 * @param tooLow the bounds that allow fewer pods than the workload needs to be of use
 */
public record Ceiling(long created, long fitting, List<Offer> offers, Set<Bound> tooLow) {
    static final Ceiling UNKNOWN = new Ceiling(Long.MAX_VALUE, Long.MAX_VALUE, List.of(), Set.of());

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
            NodeSet targets = DaemonSetController.targets(chain.view().nodes(), admitted.targeting());
            fitting = targets.within(Headroom.ignoringSkew(chain).usable()).size();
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
        fitting = stranded == 0 ? fitting : Math.min(fitting, wanted - stranded);
        int useful = admitted.kind().usefulMinimum(wanted);
        Set<Bound> tooLow = created < useful ? boundsOnCreation(idle, useful) : new HashSet<>();
        if (fitting < useful) {
            tooLow.add(Bound.POOLS);
            if (stranded > 0 || isDaemon || idle.headroom().usable().isEmpty()) {
                tooLow.add(Bound.NO_NODE);
            }
            if (useful > 1) {
                tooLow.addAll(idle.headroom().tooLow(needed));
            }
        }
        return new Ceiling(created, fitting, offers, tooLow);
    }

    /** For a pod of which nothing can be said about nodes. */
    Ceiling ofCreationOnly() {
        return new Ceiling(created, Long.MAX_VALUE, offers, tooLow);
    }

    private static Set<Bound> boundsOnCreation(Simulation idle, int useful) {
        Set<Bound> tooLow = new HashSet<>(idle.admitted().isRefusedForGood() ? Set.of(Bound.REFUSAL) : Set.of());
        idle.quota().lines().stream()
                .filter(line -> line.perReplica().times(useful).exceeds(line.hard()))
                .forEach(line -> tooLow.add(line.bound()));
        return tooLow;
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
