package io.schedlint.cluster;

import io.schedlint.cluster.PodIndex.Repulsion;
import io.schedlint.model.Requirement;
import io.schedlint.model.pod.AffinityTerm;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/** The anti-affinity terms of placed pods, arranged so that a new pod meets only those that may be about it. */
final class Repulsions {
    static final Repulsions NONE = new Repulsions(HashTreePMap.empty(), HashTreePMap.empty());

    private record Reading(String scope, String labelKey) {}

    private final PMap<String, ByLabel<Repulsion>> byScope;
    private final PMap<Reading, Integer> readers;

    private Repulsions(PMap<String, ByLabel<Repulsion>> byScope, PMap<Reading, Integer> readers) {
        this.byScope = byScope;
        this.readers = readers;
    }

    Repulsions after(List<Grouping.Turnover<Repulsion>> changes) {
        PMap<String, ByLabel<Repulsion>> scopes = byScope;
        PMap<Reading, Integer> counts = readers;
        for (Grouping.Turnover<Repulsion> change : changes) {
            AffinityTerm term = change.key().term();
            List<String> keys = new ArrayList<>(term.matchLabelKeys());
            keys.addAll(term.mismatchLabelKeys());
            if (term.selector() != null) {
                List<Requirement> requirements = term.selector().requirements();
                requirements.forEach(requirement -> keys.add(requirement.key()));
                ByLabel<Repulsion> terms = scopes.getOrDefault(change.scope(), new ByLabel<>())
                        .changeSelecting(requirements, change.key(), change.isNew());
                scopes = terms.isEmpty() ? scopes.minus(change.scope()) : scopes.plus(change.scope(), terms);
            }
            for (String key : keys) {
                Reading reading = new Reading(change.scope(), key);
                int count = counts.getOrDefault(reading, 0) + (change.isNew() ? 1 : -1);
                counts = count == 0 ? counts.minus(reading) : counts.plus(reading, count);
            }
        }
        return new Repulsions(scopes, counts);
    }

    List<Repulsion> selecting(String scope, Map<String, String> labels) {
        ByLabel<Repulsion> terms = byScope.get(scope);
        if (terms == null) {
            return List.of();
        }
        List<Repulsion> found = new ArrayList<>();
        terms.maySelect(labels::get).forEach(found::addAll);
        found.removeIf(repulsion -> !repulsion.term().selects(labels));
        return found;
    }

    boolean reads(String scope, String labelKey) {
        return readers.containsKey(new Reading(scope, labelKey));
    }
}
