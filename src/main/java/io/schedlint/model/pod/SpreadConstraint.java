package io.schedlint.model.pod;

import io.schedlint.model.LabelSelector;
import java.util.List;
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

    /** Asks only that the node have the key. */
    public SpreadConstraint countingNoPod() {
        return new SpreadConstraint(
                position, maxSkew, topologyKey, null, 1, honorsNodeAffinity, honorsTaints, List.of());
    }
}
