package io.schedlint.model.workload;

import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.Volume;
import java.util.List;
import java.util.Map;

/**
 * @param claims a StatefulSet's {@code volumeClaimTemplates}
 * @param indexed a Job with {@code completionMode: Indexed}
 */
public record Template(
        Map<String, String> labels, PodSpec spec, List<Volume.Ephemeral> claims, boolean indexed, Revision revision) {}
