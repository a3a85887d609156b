package io.schedlint.model.pod;

import io.schedlint.model.Requirement;
import java.util.List;
import java.util.stream.Stream;

/**
 * A pod's hard rules about other pods.
 *
 * @param prefersAcrossNamespaces a preferred term names namespaces, which matters to a quota scope only
 */
public record PodRules(
        List<AffinityTerm> affinity,
        List<AffinityTerm> antiAffinity,
        List<SpreadConstraint> spread,
        boolean prefersAcrossNamespaces) {
    public static final PodRules NONE = new PodRules(List.of(), List.of(), List.of(), false);

    public boolean crossesNamespaces() {
        return prefersAcrossNamespaces
                || affinity.stream().anyMatch(AffinityTerm::crossesNamespaces)
                || antiAffinity.stream().anyMatch(AffinityTerm::crossesNamespaces);
    }

    /** The topology keys that a node needs for spread constraints and pod affinity. Anti-affinity needs none. */
    public List<Requirement> requiredKeys() {
        return Stream.concat(
                        spread.stream().map(SpreadConstraint::topologyKey),
                        affinity.stream().map(AffinityTerm::topologyKey))
                .map(key -> new Requirement(key, Requirement.Operator.EXISTS, List.of()))
                .toList();
    }
}
