package io.schedlint.cluster;

import io.schedlint.cluster.PodIndex.AntiAffinityTerm;
import io.schedlint.model.Requirement;
import io.schedlint.model.pod.AffinityTerm;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/** Indexes the anti-affinity terms of placed pods, so that a new pod is tested only against those that may match. */
final class AntiAffinityIndex {
    static final AntiAffinityIndex NONE = new AntiAffinityIndex(HashTreePMap.empty(), HashTreePMap.empty());

    private record Reading(String scope, String labelKey) {}

    private final PMap<String, ByLabel<AntiAffinityTerm>> byScope;
    private final PMap<Reading, Integer> readers;

    private AntiAffinityIndex(PMap<String, ByLabel<AntiAffinityTerm>> byScope, PMap<Reading, Integer> readers) {
        this.byScope = byScope;
        this.readers = readers;
    }

    AntiAffinityIndex after(List<Grouping.Turnover<AntiAffinityTerm>> changes) {
        PMap<String, ByLabel<AntiAffinityTerm>> scopes = byScope;
        PMap<Reading, Integer> counts = readers;
        for (Grouping.Turnover<AntiAffinityTerm> change : changes) {
            AffinityTerm term = change.key().term();
            List<String> keys = new ArrayList<>(term.matchLabelKeys());
            keys.addAll(term.mismatchLabelKeys());
            if (term.selector() != null) {
                List<Requirement> requirements = term.selector().requirements();
                requirements.forEach(requirement -> keys.add(requirement.key()));
                ByLabel<AntiAffinityTerm> terms = scopes.getOrDefault(change.scope(), new ByLabel<>())
                        .changeSelecting(requirements, change.key(), change.isNew());
                scopes = terms.isEmpty() ? scopes.minus(change.scope()) : scopes.plus(change.scope(), terms);
            }
            for (String key : keys) {
                Reading reading = new Reading(change.scope(), key);
                int count = counts.getOrDefault(reading, 0) + (change.isNew() ? 1 : -1);
                counts = count == 0 ? counts.minus(reading) : counts.plus(reading, count);
            }
        }
        return new AntiAffinityIndex(scopes, counts);
    }

    List<AntiAffinityTerm> selecting(String scope, Map<String, String> labels) {
        ByLabel<AntiAffinityTerm> terms = byScope.get(scope);
        if (terms == null) {
            return List.of();
        }
        List<AntiAffinityTerm> found = new ArrayList<>();
        terms.maySelect(labels::get).forEach(found::addAll);
        found.removeIf(antiAffinityTerm -> !antiAffinityTerm.term().selects(labels));
        return found;
    }

    boolean reads(String scope, String labelKey) {
        return readers.containsKey(new Reading(scope, labelKey));
    }
}
