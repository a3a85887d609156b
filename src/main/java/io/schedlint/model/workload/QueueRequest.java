package io.schedlint.model.workload;

import io.schedlint.model.queue.Kueue;
import io.schedlint.model.queue.ResourceFlavor;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a pod set's document says to Kueue, besides the labels of its template.
 *
 * @param queue the queue that the object around the template names; empty if it names none
 * @param hasNoLabels whether the template names a queue, and that object has no labels at all
 * @param minCount the fewest pods that a Job accepts; null if it needs all of them
 * @param unmodelled a label or an annotation for a feature that schedlint does not predict; empty if there is none
 * @param podSets all of the object's pod sets, once it has been split into them; otherwise empty
 * @param flavors the flavors that Kueue gave these pods; null until the engine has decided that
 */
public record QueueRequest(
        String queue,
        String priorityClass,
        boolean hasNoLabels,
        @Nullable Integer minCount,
        @Nullable TopologyRequest topology,
        String unmodelled,
        List<PodSet> podSets,
        @Nullable List<ResourceFlavor> flavors) {
    public static final QueueRequest NONE = new QueueRequest("", "", false, null, null, "", List.of(), null);

    /** @param level empty if any level will do */
    public record TopologyRequest(String level, boolean isRequired) {}

    /** The JSON Pointer of the metadata in which Kueue looks for the queue: a Job's, a Deployment's or a resource's. */
    public static String metadata(PodSet.Source source) {
        int spec = source.operated() == null ? source.template().lastIndexOf("/spec") : 0;
        return source.template().substring(0, Math.max(0, spec)) + "/metadata";
    }

    /** For a stored pod, whose annotations are not kept. */
    static QueueRequest ofPod(Map<String, String> labels) {
        String queue = labels.get(Kueue.QUEUE_LABEL);
        String unmodelled = labels.containsKey(Kueue.POD_GROUP_LABEL) ? Kueue.POD_GROUP_LABEL : "";
        return queue == null
                ? NONE
                : new QueueRequest(
                        queue,
                        labels.getOrDefault(Kueue.PRIORITY_LABEL, ""),
                        false,
                        null,
                        null,
                        unmodelled,
                        List.of(),
                        null);
    }

    QueueRequest among(List<PodSet> all) {
        return new QueueRequest(queue, priorityClass, hasNoLabels, minCount, topology, unmodelled, all, flavors);
    }

    QueueRequest admittedWith(List<ResourceFlavor> given) {
        return new QueueRequest(queue, priorityClass, hasNoLabels, minCount, topology, unmodelled, podSets, given);
    }

    public List<ResourceFlavor> givenFlavors() {
        return flavors == null ? List.of() : flavors;
    }
}
