package io.schedlint.filter;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.LabelIndex;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.filter.devices.DynamicResources;
import io.schedlint.filter.framework.Bound;
import io.schedlint.model.pod.AffinityTerm;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.Volume;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToLongFunction;

/**
 * Counts how many more replicas the nodes can take, without placing them. Each rule by which replicas constrain one
 * another gives an upper bound. If at most one such rule spans several nodes, every order of placement reaches it.
 *
 * <p>For a spread with {@code maxSkew: 1} over zones with room for 2, 9 and 9 pods, the lowest zone stops at 2, so the
 * others stop at 3, and the count is 8.
 */
public final class Headroom {
    /** @param exact whether every order of placement reaches {@code pods} */
    public record Count(long pods, boolean exact) {}

    private final FilterChain chain;
    private final List<Skew> skews;
    private final List<LabelIndex> exclusiveDomains = new ArrayList<>();
    private NodeSet singleNodes = NodeSet.NONE;
    private final boolean sharesSinglePodClaim;
    private List<Pod> oldPods = List.of();

    public Headroom(FilterChain chain) {
        this(chain, chain.skews());
    }

    private Headroom(FilterChain chain, List<Skew> skews) {
        this.chain = chain;
        this.skews = skews;
        Pod pod = chain.pod();
        for (AffinityTerm term : selfAvoidingTerms(chain.view(), pod)) {
            LabelIndex index = chain.view().nodes().label(term.topologyKey());
            if (index.isPerNode()) {
                singleNodes = singleNodes.plus(index.labelled());
            } else if (!exclusiveDomains.contains(index)) {
                exclusiveDomains.add(index);
            }
        }
        if (takesWholeNode(pod)) {
            singleNodes = singleNodes.plus(chain.eligible());
        }
        sharesSinglePodClaim = chain.volumes().sharesSinglePodClaim();
    }

    /** For a cluster that can scale up, where new domains may remove any skew. */
    public static Headroom ignoringSkew(FilterChain chain) {
        return new Headroom(chain, List.of());
    }

    /** For a rollout: old pods may raise the count of a domain that new pods cannot use, and will leave the others. */
    public static Headroom duringRollout(FilterChain chain, List<Pod> old) {
        Headroom headroom = new Headroom(chain);
        headroom.oldPods = old;
        return headroom;
    }

    /** The anti-affinity terms that keep the pod's replicas apart. */
    public static List<AffinityTerm> selfAvoidingTerms(ClusterView view, Pod pod) {
        List<AffinityTerm> terms = new ArrayList<>(pod.spec().podRules().antiAffinity());
        terms.removeIf(term -> !TermScope.selects(view, pod, term, pod));
        return terms;
    }

    /** Whether a host port or a disk keeps two replicas from sharing a node. */
    public static boolean takesWholeNode(Pod pod) {
        for (Volume volume : pod.spec().volumes()) {
            if (volume instanceof Volume.Disk disk && disk.conflictsWith(disk)) {
                return true;
            }
        }
        return !pod.spec().sizing().hostPorts().isEmpty();
    }

    public FilterChain chain() {
        return chain;
    }

    /** Whether only free resources limit how many replicas go to one node. */
    public boolean isIndependent() {
        return singleNodes.isEmpty()
                && exclusiveDomains.isEmpty()
                && skews.stream().noneMatch(Skew::countsItself)
                && chain.pod().spec().volumes().isEmpty()
                && !chain.devices().isActive();
    }

    /** The nodes that can take a replica at some point of the placement. */
    public NodeSet usable() {
        return usable(true);
    }

    private NodeSet usable(boolean withDevices) {
        // A claim that differs from replica to replica says nothing about the others.
        NodeSet usable = chain.passing(false, !chain.volumes().differByReplica(), withDevices);
        for (Skew skew : chain.skews()) {
            usable = usable.within(skew.index().labelled());
        }
        for (Skew skew : skews) {
            if (!skew.countsItself() && oldPods.isEmpty()) {
                usable = usable.minus(skew.skewed());
            }
        }
        return usable;
    }

    /** The most replicas that one node takes. */
    public long room(int node) {
        return Math.min(
                singleNodes.contains(node) ? 1 : chain.fit().room(node),
                chain.devices().room(node));
    }

    /** @param enough counting stops there */
    public Count count(long enough) {
        List<Skew> narrow = new ArrayList<>();
        List<Skew> wide = new ArrayList<>();
        for (Skew skew : skews) {
            if (skew.countsItself()) {
                (skew.index().isPerNode() ? narrow : wide).add(skew);
            }
        }
        DynamicResources devices = chain.devices();
        // A node without devices has no room, so where domains do not matter, only the first few need be tried.
        NodeSet usable = usable(!exclusiveDomains.isEmpty());
        boolean staysAsItIs =
                chain.pod().spec().volumes().isEmpty() && !chain.followsFirstReplica() && devices.countsExactly(enough);
        if (staysAsItIs && !devices.isActive() && (enough == 1 || (wide.isEmpty() && exclusiveDomains.isEmpty()))) {
            NodeSet open =
                    usable.minus(NodeSet.union(skews.stream().map(Skew::skewed).toList()));
            if (open.size() >= enough) {
                return new Count(enough, true);
            }
        }
        IntToLongFunction room = this::room;
        for (Skew skew : narrow) {
            IntToLongFunction unconstrained = room;
            long upperBound = upperBound(skew, roomByDomain(skew.index(), usable, room, enough));
            room = node -> Math.min(
                    unconstrained.applyAsLong(node),
                    Math.max(0, upperBound - skew.podsIn(skew.index().domainOf(node))));
        }
        long pods = total(usable, room, sharesSinglePodClaim ? 1 : enough);
        if (pods > 1) {
            pods = Math.min(pods, devices.together(usable, room));
        }
        for (LabelIndex index : exclusiveDomains) {
            pods = Math.min(pods, apart(index, usable, room, enough));
        }
        for (Skew skew : wide) {
            pods = Math.min(pods, spread(skew, usable, room, enough));
        }
        return new Count(pods, staysAsItIs && narrow.size() + wide.size() + exclusiveDomains.size() <= 1);
    }

    /** The rules that each allow fewer replicas than needed. If none does so alone, returns all of them. */
    public Set<Bound> tooLow(long needed) {
        NodeSet usable = usable();
        Map<Bound, Long> limits = new HashMap<>(Map.of(Bound.ROOM, total(usable, chain.fit()::room, needed)));
        if (takesWholeNode(chain.pod())) {
            limits.put(Bound.ONE_PER_NODE, (long) usable.size());
        }
        if (chain.devices().isActive()) {
            limits.put(
                    Bound.DEVICES,
                    Math.min(
                            total(usable, chain.devices()::room, needed),
                            chain.devices().together(usable, this::room)));
        }
        if (sharesSinglePodClaim) {
            limits.put(Bound.SINGLE_POD_CLAIM, usable.isEmpty() ? 0L : 1L);
        }
        for (AffinityTerm term : selfAvoidingTerms(chain.view(), chain.pod())) {
            limits.put(
                    Bound.onePer(term.topologyKey()),
                    apart(chain.view().nodes().label(term.topologyKey()), usable, chain.fit()::room, needed));
        }
        for (Skew skew : skews) {
            limits.merge(
                    Bound.spread(skew.constraint().topologyKey()), spread(skew, usable, this::room, needed), Math::min);
        }
        if (Collections.min(limits.values()) < needed) {
            limits.values().removeIf(pods -> pods >= needed);
        }
        return limits.keySet();
    }

    private static long apart(LabelIndex index, NodeSet usable, IntToLongFunction room, long enough) {
        return index.domainsOf(usable).cardinality() + total(usable.minus(index.labelled()), room, enough);
    }

    private long spread(Skew skew, NodeSet usable, IntToLongFunction room, long enough) {
        long[] rooms = roomByDomain(skew.index(), usable, room, exclusiveDomains.contains(skew.index()) ? 1 : enough);
        long upperBound = upperBound(skew, rooms);
        long pods = 0;
        for (int domain = 0; domain < rooms.length; domain++) {
            pods += Math.min(rooms[domain], Math.max(0, upperBound - skew.podsIn(domain)));
        }
        return pods;
    }

    /** The most pods that any domain can reach: maxSkew above the count at which the lowest domain is full. */
    private long upperBound(Skew skew, long[] rooms) {
        Map<Integer, Long> lifts =
                oldPods.isEmpty() ? Map.of() : skew.byDomain(chain.view().nodes(), oldPods);
        long level = skew.lacksDomains() ? 0 : Long.MAX_VALUE / 2;
        BitSet domains = skew.domains();
        for (int domain = domains.nextSetBit(0); domain >= 0; domain = domains.nextSetBit(domain + 1)) {
            level = Math.min(level, skew.podsIn(domain) + rooms[domain] + lifts.getOrDefault(domain, 0L));
        }
        return level + skew.constraint().maxSkew();
    }

    private static long[] roomByDomain(LabelIndex index, NodeSet nodes, IntToLongFunction room, long enough) {
        long[] rooms = new long[index.domainCount()];

        int satisfied = 0;
        for (int node = nodes.first(); node >= 0 && satisfied < rooms.length; node = nodes.next(node + 1)) {
            int domain = index.domainOf(node);
            if (rooms[domain] < enough) {
                rooms[domain] = Math.min(enough, rooms[domain] + room.applyAsLong(node));
                satisfied += rooms[domain] == enough ? 1 : 0;
            }
        }
        return rooms;
    }

    private static long total(NodeSet nodes, IntToLongFunction room, long enough) {
        long total = 0;
        for (int node = nodes.first(); node >= 0 && total < enough; node = nodes.next(node + 1)) {
            total += room.applyAsLong(node);
        }
        return Math.min(total, enough);
    }
}
