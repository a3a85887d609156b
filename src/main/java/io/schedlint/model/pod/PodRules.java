package io.schedlint.model.pod;

import java.util.List;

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
}
