package io.schedlint.rightsize;

import io.schedlint.advice.text.Prose;
import io.schedlint.workloads.WorkloadName;
import java.util.List;

/** The fewest suggestions that let a pending workload run, provided that no other takes the freed capacity first. */
public record UnblockingSuggestions(WorkloadName name, List<Suggestion> changes) {
    /** Such as "lowering api's cpu from 2500m to 300m lets search run". */
    public String sentence() {
        boolean isItself = changes.size() == 1 && changes.get(0).name().equals(name);
        List<String> phrases = changes.stream().map(Suggestion::description).toList();
        return "lowering " + Prose.list(phrases) + " lets " + (isItself ? "all of its pods" : name.name()) + " run";
    }
}
