package io.schedlint.engine.queue;

import io.schedlint.model.queue.FlavorResource;
import io.schedlint.model.queue.QueuedWorkload;
import io.schedlint.model.queue.ResourceFlavor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The flavors for all pod sets of a workload.
 *
 * @param flavors for each pod set, one flavor of each resource group that it needs
 * @param usage the quota that they take together, in thousandths
 * @param victims the Workloads that must be preempted first
 */
record Assignment(List<List<ResourceFlavor>> flavors, Map<FlavorResource, Long> usage, List<QueuedWorkload> victims) {
    static Assignment empty(int podSets) {
        return new Assignment(Collections.nCopies(podSets, List.of()), Map.of(), List.of());
    }

    Assignment with(
            int podSet, ResourceFlavor flavor, Map<FlavorResource, Long> total, List<QueuedWorkload> preempted) {
        List<List<ResourceFlavor>> all = new ArrayList<>(flavors);
        all.set(
                podSet,
                Stream.concat(flavors.get(podSet).stream(), Stream.of(flavor)).toList());
        return new Assignment(all, total, preempted);
    }
}
