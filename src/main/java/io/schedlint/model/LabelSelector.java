package io.schedlint.model;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Requirements that must all hold; {@code matchLabels} come as {@link Requirement#equal}. Empty matches everything. */
public record LabelSelector(List<Requirement> requirements) {
    public static final LabelSelector EVERYTHING = new LabelSelector(List.of());

    public boolean matches(Map<String, String> labels) {
        Effort.spend(1);
        for (Requirement requirement : requirements) {
            if (!requirement.matches(labels)) {
                return false;
            }
        }
        return true;
    }

    public boolean mentions(Set<String> keys) {
        Effort.spend(1 + requirements.size());
        return requirements.stream().anyMatch(requirement -> keys.contains(requirement.key()));
    }

    /** Adds what {@code matchLabelKeys} stands for: the pod's own value of each key that it has. */
    public LabelSelector and(List<String> keys, Requirement.Operator operator, Map<String, String> podLabels) {
        Effort.spend(1 + keys.size());
        if (keys.isEmpty()) {
            return this;
        }
        Set<Requirement> all = new LinkedHashSet<>(requirements);
        for (String key : keys) {
            String value = podLabels.get(key);
            if (value != null) {
                all.add(new Requirement(key, operator, List.of(value)));
            }
        }
        return new LabelSelector(List.copyOf(all));
    }

    @Override
    public String toString() {
        return requirements.isEmpty()
                ? "any labels"
                : requirements.stream().map(Requirement::toString).collect(Collectors.joining(","));
    }
}
