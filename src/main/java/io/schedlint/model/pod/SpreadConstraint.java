package io.schedlint.model.pod;

import io.schedlint.model.LabelSelector;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A topology spread constraint with {@code whenUnsatisfiable: DoNotSchedule}.
 *
 * @param position its index in the manifest's list, where soft constraints count too
 * @param minDomains 1 unless stated
 */
public record SpreadConstraint(
        int position,
        int maxSkew,
        String topologyKey,
        @Nullable LabelSelector selector,
        int minDomains,
        boolean honorsNodeAffinity,
        boolean honorsTaints,
        List<String> matchLabelKeys) {

    public boolean mentions(Set<String> keys) {
        return !Collections.disjoint(keys, matchLabelKeys) || (selector != null && selector.mentions(keys));
    }

    /** A copy that counts no pods, and so only requires the node to have the topology key. */
    public SpreadConstraint countingNoPod() {
        return new SpreadConstraint(
                position, maxSkew, topologyKey, null, 1, honorsNodeAffinity, honorsTaints, List.of());
    }
}
