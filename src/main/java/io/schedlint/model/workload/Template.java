package io.schedlint.model.workload;

import io.schedlint.model.LabelSelector;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.Volume;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * @param claims a StatefulSet's {@code volumeClaimTemplates}
 * @param indexed a Job with {@code completionMode: Indexed}
 * @param selector by which its controller adopts what has no owner; null if it adopts nothing
 */
public record Template(
        Map<String, String> labels,
        PodSpec spec,
        List<Volume.Ephemeral> claims,
        boolean indexed,
        Revision revision,
        @Nullable LabelSelector selector,
        List<Unmodelled> unmodelled,
        Traits traits) {
    public Template with(Unmodelled more) {
        return new Template(
                labels,
                spec,
                claims,
                indexed,
                revision,
                selector,
                Stream.concat(unmodelled.stream(), Stream.of(more)).toList(),
                traits);
    }
}
