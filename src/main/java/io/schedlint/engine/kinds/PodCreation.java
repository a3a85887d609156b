package io.schedlint.engine.kinds;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.refusal.Refusal;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.SpreadConstraint;
import io.schedlint.model.workload.Workload;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Implemented by the kinds whose controller does more to create a pod than copy the template. */
public interface PodCreation {
    PodCreation PLAIN = new PodCreation() {};

    static PodCreation of(Workload workload) {
        return WorkloadKinds.of(workload) instanceof PodCreation creation ? creation : PLAIN;
    }

    /**
     * The labels of a new pod, with a placeholder for each value that the controller has yet to generate.
     *
     * @param sibling a pod of the same revision, whose generated labels the new one shares
     */
    default Map<String, String> labels(Workload workload, @Nullable Pod sibling) {
        String placeholder = "schedlint-new";
        Map<String, String> labels = new HashMap<>(workload.template().labels());
        generatedLabels()
                .forEach(key -> labels.putIfAbsent(
                        key, sibling == null ? placeholder : sibling.labels().getOrDefault(key, placeholder)));
        replicaLabels(workload, 0).keySet().forEach(key -> labels.putIfAbsent(key, placeholder));
        return labels;
    }

    /** The label keys that the controller adds, with the same value for all pods of a template. */
    default List<String> generatedLabels() {
        return List.of();
    }

    /** The labels that tell one replica from the others. */
    default Map<String, String> replicaLabels(Workload workload, int ordinal) {
        return Map.of();
    }

    /** What comes before a replica's number in its name. */
    default String namePrefix(Workload workload) {
        String set = workload.source().name();
        return workload.name() + "-" + (set.isEmpty() ? workload.kind().title().toLowerCase(Locale.ROOT) : set);
    }

    /** The template's rules, with the tolerations that the controller adds. */
    default NodeRules nodeRules(PodSpec template) {
        return template.nodeRules();
    }

    /** The template's topology spread constraints, as they act on the controller's pods. */
    default List<SpreadConstraint> spread(List<SpreadConstraint> written) {
        return written;
    }

    /** The reasons why the controller cannot create valid pods for the workload. */
    default List<Refusal> refusals(Workload workload) {
        return List.of();
    }

    /** The objects that the controller must create before any pod, by their resource names in a quota. */
    default List<String> objectsCreatedFirst(ClusterView view, Workload workload) {
        return List.of();
    }

    /** For a controller that records each of its templates in a ControllerRevision. */
    static List<String> controllerRevisionIfNew(ClusterView view, Workload workload) {
        Workload stored = view.workload(workload.key());
        return stored != null
                        && workload.template()
                                .revision()
                                .keeps(stored.template().revision())
                ? List.of()
                : List.of("count/controllerrevisions.apps");
    }
}
