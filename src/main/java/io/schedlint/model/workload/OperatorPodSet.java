package io.schedlint.model.workload;

import io.schedlint.model.ObjectKey;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a pod set that an operator makes from a custom resource.
 *
 * @param ownerKind how what the operator makes refers to the resource's kind
 * @param marks the labels that the operator gives these pods
 * @param areMarksUnique no other resource's pods have them all
 * @param homes for a template that is pieced together, where each piece is written
 * @param lender the workload whose template it uses; null if it has its own
 */
public record OperatorPodSet(
        Runs runs,
        Likeness likeness,
        String ownerKind,
        Map<String, String> marks,
        boolean areMarksUnique,
        Map<String, String> homes,
        @Nullable ObjectKey lender) {
    /** Pointers from here on lead to no field of the document. */
    public static final String PIECED = "/spec/@pods";

    /** The home of a list whose entries the operator adds by itself. */
    public static final String IMPLIED = "/spec/@implied";

    /** Written in kebab case in the settings. */
    public enum Runs {
        ALWAYS,
        /** All pods together, until they end. */
        ONCE,
        /** As a Job's: room for one pod gets the work done. */
        IN_TURN,
        /** The same, but not before something calls for them. */
        ON_DEMAND
    }

    /** Of our pod to the operator's. */
    public enum Likeness {
        EXACT,
        /** The operator fills in more, so what our pod lacks proves nothing. */
        PARTIAL,
        /** Nobody has said that the template is ever used. */
        GUESSED
    }

    /** Where a field of the template is written; null if the resource has no place for it. */
    public static @Nullable String locate(Map<String, String> homes, String pointer) {
        if (!pointer.startsWith(PIECED)) {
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
