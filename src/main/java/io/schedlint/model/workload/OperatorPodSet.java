package io.schedlint.model.workload;

import io.schedlint.model.ObjectKey;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a pod set that an operator makes from a custom resource.
 *
 * @param ownerKind the kind in the owner references of the objects that the operator creates
 * @param marks the labels that the operator gives these pods
 * @param areLabelsUnique whether only this resource's pods have all of those labels
 * @param homes for a template that is assembled from several fields, the pointer to each field
 * @param templateSource the workload whose template it uses; null if it has its own
 */
public record OperatorPodSet(
        Runs runs,
        Likeness likeness,
        String ownerKind,
        Map<String, String> marks,
        boolean areLabelsUnique,
        Map<String, String> homes,
        @Nullable ObjectKey templateSource) {
    /** The prefix of pointers into an assembled template. They match no field of the document. */
    public static final String ASSEMBLED = "/spec/@pods";

    /** The pointer used for a list whose entries the operator adds by itself. */
    public static final String IMPLIED = "/spec/@implied";

    /** Written in kebab case in the settings. */
    public enum Runs {
        ALWAYS,
        /** All pods run at the same time, until they finish. */
        ONCE,
        /** The pods can run one after another, as in a Job, so room for one pod is enough. */
        IN_TURN,
        /** Like {@link #IN_TURN}, but the pods are created only when something triggers them. */
        ON_DEMAND
    }

    /** How closely the pod that schedlint builds matches the one that the operator creates. */
    public enum Likeness {
        EXACT,
        /** The operator adds more, so nothing can be concluded from what schedlint's pod lacks. */
        PARTIAL,
        /** The template was found in the resource, but nothing says that pods are created from it. */
        GUESSED
    }

    /** Where a field of the template is written; null if the resource has no place for it. */
    public static @Nullable String locate(Map<String, String> homes, String pointer) {
        if (!pointer.startsWith(ASSEMBLED)) {
            return pointer;
        }
        for (int end = pointer.length(); end > 0; end = pointer.lastIndexOf('/', end - 1)) {
            String home = homes.get(pointer.substring(0, end));
            if (home != null) {
                return home + pointer.substring(end);
            }
        }
        return null;
    }
}
