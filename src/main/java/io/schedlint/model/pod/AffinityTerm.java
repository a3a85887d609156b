package io.schedlint.model.pod;

import io.schedlint.model.Effort;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.Requirement;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A required pod affinity or anti-affinity term.
 *
 * @param selector null matches no pod
 */
public record AffinityTerm(
        @Nullable LabelSelector selector,
        String topologyKey,
        List<String> namespaces,
        @Nullable LabelSelector namespaceSelector,
        List<String> matchLabelKeys,
        List<String> mismatchLabelKeys) {

    public boolean crossesNamespaces() {
        return !namespaces.isEmpty() || namespaceSelector != null;
    }

    public boolean selects(Map<String, String> podLabels) {
        Effort.spend(1);
        return selector != null && selector.matches(podLabels);
    }

    /** Whether the term selects pods by any of these label keys. */
    public boolean selectsByAny(Set<String> keys) {
        return !Collections.disjoint(keys, matchLabelKeys) || (selector != null && selector.mentions(keys));
    }

    public AffinityTerm ignoring(Set<String> keys) {
        return selector == null || !selector.mentions(keys)
                ? this
                : new AffinityTerm(
                        new LabelSelector(selector.requirements().stream()
                                .filter(requirement -> !keys.contains(requirement.key()))
                                .toList()),
                        topologyKey,
                        namespaces,
                        namespaceSelector,
                        matchLabelKeys,
                        mismatchLabelKeys);
    }

    /** With the label keys turned into requirements, as the API server does when it creates the pod. */
    public AffinityTerm resolved(Map<String, String> podLabels) {
        Effort.spend(2);
        if (selector == null) {
            return this;
        }
        LabelSelector merged = selector.and(matchLabelKeys, Requirement.Operator.IN, podLabels)
                .and(mismatchLabelKeys, Requirement.Operator.NOT_IN, podLabels);
        return new AffinityTerm(merged, topologyKey, namespaces, namespaceSelector, matchLabelKeys, mismatchLabelKeys);
    }
}
