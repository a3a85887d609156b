package io.schedlint.filter;

import io.schedlint.filter.framework.Reason;
import io.schedlint.model.Effort;
import io.schedlint.model.Labels;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.SpreadConstraint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A pod's spread constraints and pod affinity, applied to nodes that an autoscaler is still planning. Such a node has no
 * number yet, so this works on label values. It counts the replicas that are planned along with the pods that are placed.
 */
public final class NewNodeTopology {
    /**
     * @param spread the constraint that is broken; null for pod affinity and anti-affinity
     * @param emptiestDomain the one with the fewest pods, against which a spread is measured; empty if minDomains is not met
     */
    public record Conflict(
            Reason reason, String key, @Nullable SpreadConstraint spread, String emptiestDomain, int domains) {}

    /** The pods in each domain of one constraint. Each new node is an empty domain of the hostname, so others do not matter. */
    private record Domains(Skew skew, Map<String, Integer> pods) {
        String key() {
            return skew.constraint().topologyKey();
        }
    }

    private final InterPodAffinity affinity;
    private final List<Domains> spreads = new ArrayList<>();
    private final Set<String> keys = new TreeSet<>();
    private final Set<String> selfAvoidingKeys = new HashSet<>();
    private final Set<String> followedKeys = new HashSet<>();
    private final Map<String, Set<String>> planned = new HashMap<>();

    public NewNodeTopology(FilterChain chain) {
        affinity = chain.podAffinity();
        keys.addAll(affinity.topologyKeys());
        Headroom.selfAvoidingTerms(chain.view(), chain.pod()).forEach(term -> selfAvoidingKeys.add(term.topologyKey()));
        if (chain.followsFirstReplica()) {
            chain.pod().spec().podRules().affinity().forEach(term -> followedKeys.add(term.topologyKey()));
        }
        for (Skew skew : chain.skews()) {
            Domains spread = new Domains(skew, new TreeMap<>());
            if (!spread.key().equals(Labels.HOSTNAME)) {
                List<String> values = skew.index().values();
                Effort.spend(skew.domainCount());
                skew.domains().stream().forEach(domain -> spread.pods().put(values.get(domain), skew.podsIn(domain)));
            }
            spreads.add(spread);
            keys.add(spread.key());
        }
    }

    /** The label keys whose values decide whether a node takes the pod. */
    public Set<String> keys() {
        return keys;
    }

    /** Makes each spread count further domains, which have no node yet. */
    public void addDomains(Function<SpreadConstraint, List<String>> values) {
        for (Domains spread : spreads) {
            if (!spread.key().equals(Labels.HOSTNAME)) {
                values.apply(spread.skew().constraint())
                        .forEach(value -> spread.pods().putIfAbsent(value, 0));
            }
        }
    }

    /**
     * Null if a node with this value takes one more replica.
     *
     * @param value null for a node that lacks the key
     * @param daemonSetPods those that the node is expected to run, which may be what the pod's affinity asks for
     */
    public @Nullable Conflict conflict(String key, @Nullable String value, List<Pod> daemonSetPods) {
        Effort.spend(2 + spreads.size());
        for (Domains spread : spreads) {
            Conflict skewed = spread.key().equals(key) ? conflict(spread, value) : null;
            if (skewed != null) {
                return skewed;
            }
        }
        Reason reason = affinity.rejectValue(key, value);
        if (reason == Reason.NO_PARTNER
                && value != null
                && daemonSetPods.stream().anyMatch(affinity::isPartner)) {
            reason = null;
        }
        Set<String> taken = planned.getOrDefault(key, Set.of());
        if (reason == null && selfAvoidingKeys.contains(key) && value != null && taken.contains(value)) {
            reason = Reason.AVOIDED;
        }
        if (reason == null && followedKeys.contains(key) && !taken.isEmpty() && !taken.contains(value)) {
            reason = Reason.NO_PARTNER;
        }
        return reason == null ? null : new Conflict(reason, key, null, "", 0);
    }

    /** How many of the pods that a spread counts are in a domain. */
    public int podsIn(String key, String value) {
        return spreads.stream()
                .filter(spread -> spread.key().equals(key))
                .mapToInt(spread -> spread.pods().getOrDefault(value, 0))
                .sum();
    }

    /** Counts one more replica on a node with these labels. */
    public void add(Map<String, String> labels) {
        for (String key : keys) {
            String value = labels.get(key);
            if (value != null) {
                planned.computeIfAbsent(key, unused -> new HashSet<>()).add(value);
                spreads.stream()
                        .filter(spread -> spread.key().equals(key))
                        .forEach(spread ->
                                spread.pods().merge(value, spread.skew().countsItself() ? 1 : 0, Integer::sum));
            }
        }
    }

    private static @Nullable Conflict conflict(Domains spread, @Nullable String value) {
        SpreadConstraint constraint = spread.skew().constraint();
        if (value == null) {
            return new Conflict(Reason.SPREAD_KEY_MISSING, spread.key(), constraint, "", 0);
        }
        Integer pods = spread.pods().get(value);
        if (pods == null) {
            return null;
        }
        int domains = spread.pods().size();
        Map.Entry<String, Integer> emptiest = spread.key().equals(Labels.HOSTNAME) || domains < constraint.minDomains()
                ? Map.entry("", 0)
                : Collections.min(spread.pods().entrySet(), Map.Entry.comparingByValue());
        return pods + (spread.skew().countsItself() ? 1 : 0) - emptiest.getValue() > constraint.maxSkew()
                ? new Conflict(Reason.SKEW, spread.key(), constraint, emptiest.getKey(), domains)
                : null;
    }
}
