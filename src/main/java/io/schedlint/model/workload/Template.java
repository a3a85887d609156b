package io.schedlint.model.workload;

import io.schedlint.model.LabelSelector;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.Volume;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * @param claims a StatefulSet's {@code volumeClaimTemplates}
 * @param indexed a Job with {@code completionMode: Indexed}
 * @param selector by which its controller adopts what has no owner; null if it adopts nothing
 * @param probe null unless the API server was asked about its pod
 */
public record Template(
        Map<String, String> labels,
        PodSpec spec,
        List<Volume.Ephemeral> claims,
        boolean indexed,
        Revision revision,
        @Nullable LabelSelector selector,
        List<Unmodelled> unmodelled,
        Traits traits,
        @Nullable DryRunResult probe) {
    public Template withoutClaims() {
        return new Template(labels, spec, List.of(), indexed, revision, selector, unmodelled, traits, probe);
    }

    /** The template as another controller uses it: with that controller's labels, and without a selector. */
    public Template usedWithLabels(Map<String, String> marks) {
        Map<String, String> all = new HashMap<>(labels);
        all.putAll(marks);
        return new Template(all, spec, claims, indexed, revision, null, unmodelled, traits, null);
    }

    public Template with(DryRunResult answer) {
        return new Template(labels, spec, claims, indexed, revision, selector, unmodelled, traits, answer);
    }

    /** The spec that the dry run returned, or else the spec as written. */
    public PodSpec knownSpec() {
        return probe instanceof DryRunResult.Passed passed ? passed.spec() : spec;
    }

    public Template with(Unmodelled more) {
        return new Template(
                labels,
                spec,
                claims,
                indexed,
                revision,
                selector,
                Stream.concat(unmodelled.stream(), Stream.of(more)).toList(),
                traits,
                probe);
    }
}
