package io.schedlint.engine;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.admission.AdmittedPod;
import io.schedlint.engine.kinds.StatefulSetOrdinals;
import io.schedlint.engine.kinds.WorkloadKind;
import io.schedlint.engine.pools.PoolFit;
import io.schedlint.engine.pools.PoolOffer;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.engine.simulation.PodSetPlacement;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.Headroom;
import io.schedlint.filter.framework.Bound;
import io.schedlint.model.Saturating;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.storage.Claim;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The most pods of a workload that could run if the cluster were idle and healthy, with every pool at its maximum size.
 * It is computed and never found by trying placements, since only a true upper bound can prove {@code never}.
 *
 * @param created how many pods admission and quotas allow
 * @param fitting how many pods fit on the nodes and pools
 * @param likely like {@code fitting}, but without the machine types and labels that are possible but unlikely
 * @param tooLow the bounds that allow fewer pods than the workload needs to be useful
 */
public record UpperBound(long created, long fitting, long likely, List<PoolOffer> offers, Set<Bound> tooLow) {
    static final UpperBound UNKNOWN =
            new UpperBound(Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE, List.of(), Set.of());

    public long pods() {
        return Math.min(created, fitting);
    }

    /** Whether that many pods could run only on nodes of which we know nothing. */
    public boolean dependsOnUnlikelyNodes(int pods) {
        return likely < pods && fitting >= pods;
    }

    static UpperBound of(ClusterView view, AdmittedPod admitted, int wanted, ExistingPods existing, Deadline deadline) {
        PodSetPlacement idle = new PodSetPlacement(
                view.idle(),
                admitted.mayGainTolerations() ? admitted.toleratingEverything() : admitted,
                deadline,
                false);
        idle.adopt(existing.kept());
        SortedMap<Integer, List<Claim>> claims = StatefulSetOrdinals.claims(view, admitted.workload(), wanted);
        claims.values().forEach(own -> own.forEach(idle::adopt));
        long created = Math.min(
                Saturating.add(
                        existing.count(),
                        admitted.isRefusedPermanently() ? 0 : idle.quota().room()),
                Saturating.add(
                        Math.max(claims.size(), existing.count()), idle.quota().roomForClaims()));
        FilterChain chain = idle.chain();
        WorkloadKind kind = admitted.kind();
        PoolFit poolFit = poolFit(chain, chain.volumes().differByReplica(), kind);
        List<PoolOffer> offers = poolFit == null ? List.of() : poolFit.offers();
        long onNewNodes = poolFit == null ? 0 : poolFit.podsInNewDomains(offers);
        long inAll = poolFit == null || offers.isEmpty()
                ? Long.MAX_VALUE
                : Saturating.add(existing.count(), poolFit.podsWithinMinDomains());
        int needed = Math.max(1, wanted - existing.count());
        long stranded = existing.granted() > 0
                ? 0
                : stranded(view, idle.admitted(), claims.keySet(), existing.kept(), deadline);
        boolean fails = chain.devices().mayFail() && new FilterChain(view, admitted.pod()).alwaysFailsAllocation();
        long cap = Math.min(
                fails ? existing.count() : stranded == 0 ? Long.MAX_VALUE : wanted - stranded,
                chain.volumes().sharesSinglePodClaim()
                        ? existing.countWithOneUserOf(chain.pod().claimNames())
                        : Long.MAX_VALUE);
        ToLongFunction<ToLongFunction<PoolOffer>> total = share -> {
            long added = Math.min(onNewNodes, offers.stream().mapToLong(share).reduce(0, Saturating::add));
            boolean mayChangeNodes =
                    offers.stream().anyMatch(offer -> share.applyAsLong(offer) > 0 || offer.replacesNodes());
            return Math.min(
                    Math.min(cap, inAll),
                    Saturating.add(
                            existing.count() + onNodes(idle, mayChangeNodes ? null : existing.passing(), needed),
                            added));
        };
        long fitting = total.applyAsLong(PoolOffer::pods);
        int useful = kind.usefulMinimum(wanted);
        Set<Bound> tooLow = created < useful ? boundsOnCreation(idle, useful) : new HashSet<>();
        if (fitting < useful) {
            tooLow.add(fails ? Bound.DEVICES : Bound.POOLS);
            if (stranded > 0 || kind.isDaemonSet() || idle.headroom().usable().isEmpty()) {
                tooLow.add(Bound.NO_NODE);
            }
            if (useful > 1) {
                tooLow.addAll(idle.headroom().tooLow(needed));
            }
        }
        return new UpperBound(
                created,
                fitting,
                offers.isEmpty() ? fitting : total.applyAsLong(PoolOffer::likelyPods),
                offers,
                tooLow);
    }

    /** @param passing the old pods; null if new nodes or old pods may even out any skew */
    private static long onNodes(PodSetPlacement idle, @Nullable List<Pod> passing, int needed) {
        FilterChain chain = idle.chain();
        if (idle.admitted().kind().isDaemonSet()) {
            return chain.view()
                    .nodes()
                    .targetedBy(idle.admitted().targeting())
                    .within(Headroom.ignoringSkew(chain).usable())
                    .size();
        }
        return (passing == null ? Headroom.ignoringSkew(chain) : Headroom.duringRollout(chain, passing))
                .count(needed)
                .pods();
    }

    UpperBound shownToHold(long pods) {
        return new UpperBound(
                created, Math.max(fitting, pods), Math.max(likely, pods), offers, pods > fitting ? Set.of() : tooLow);
    }

    UpperBound likelyAtMost(long pods) {
        return new UpperBound(created, fitting, Math.min(likely, pods), offers, tooLow);
    }

    /** Keeps only the bound on creation, for a pod whose suitable nodes cannot be determined. */
    UpperBound ofCreationOnly() {
        return new UpperBound(created, Long.MAX_VALUE, Long.MAX_VALUE, offers, tooLow);
    }

    private static Set<Bound> boundsOnCreation(PodSetPlacement idle, int useful) {
        Set<Bound> tooLow = new HashSet<>(idle.admitted().isRefusedPermanently() ? Set.of(Bound.REFUSAL) : Set.of());
        idle.quota().lines().stream()
                .filter(line -> line.perReplica().times(useful).exceeds(line.hard()))
                .forEach(line -> tooLow.add(line.bound()));
        return tooLow;
    }

    /** Null if the cluster has no pools. */
    private static @Nullable PoolFit poolFit(FilterChain chain, boolean ignoresVolumes, WorkloadKind kind) {
        return chain.view().pools().isEmpty()
                ? null
                : new PoolFit(
                        chain, ignoresVolumes ? List.of() : chain.volumes().mounts(), kind);
    }

    /** Counts the replicas whose own volumes cannot be reached from any node that they could use. */
    private static long stranded(
            ClusterView view, AdmittedPod admitted, Set<Integer> ordinals, List<Pod> kept, Deadline deadline) {
        Set<String> running = kept.stream().map(Pod::name).collect(Collectors.toSet());
        long stranded = 0;
        for (int ordinal : ordinals) {
            deadline.check();
            Pod replica = admitted.replica(ordinal);
            if (!running.contains(replica.name())) {
                FilterChain chain = new FilterChain(view.idle(), replica);
                if (chain.feasible().isEmpty()) {
                    PoolFit pools = poolFit(chain, false, admitted.kind());
                    stranded += pools == null || pools.offers().isEmpty() ? 1 : 0;
                }
            }
        }
        return stranded;
    }
}
