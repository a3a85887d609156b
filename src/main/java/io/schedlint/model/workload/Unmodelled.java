package io.schedlint.model.workload;

import io.schedlint.model.ObjectKey;

/**
 * Something in a workload whose effect schedlint does not know.
 *
 * @param what ends the sentence "schedlint cannot tell whether the pods will run: ..."
 * @param onlyInUpdates whether it has an effect only when a stored workload's template changes
 */
public record Unmodelled(String pointer, String what, Reach reach, boolean onlyInUpdates) {
    public Unmodelled(String pointer, String what, Reach reach) {
        this(pointer, what, reach, false);
    }

    /** The same, for a workload whose pods depend on the object that has it. */
    public Unmodelled seenIn(ObjectKey holder, String newPointer) {
        return reach == Reach.QUEUED
                ? new Unmodelled(newPointer, what, reach)
                : new Unmodelled(
                        newPointer,
                        "in " + holder.kind().title() + " " + holder.name() + ", " + what,
                        reach == Reach.OPERATOR_FIELD ? Reach.EVERYTHING : reach,
                        onlyInUpdates);
    }

    public enum Reach {
        /** It can only restrict the pods further, so a {@code never} verdict still holds. */
        HOLDS_BACK,
        /** Like {@link #HOLDS_BACK}, but only in versions where nodes declare their features. */
        NEEDS_FEATURE,
        /** The real pods may differ from the template, or may not be created in this cluster. */
        EVERYTHING,
        /** A custom resource's field that is not known. Its pod set is {@link OperatorPodSet.Likeness#GUESSED}. */
        OPERATOR_FIELD,
        /** The template is that of another workload, and this stands in for it until that is found. */
        TEMPLATE_NOT_FOUND,
        /** A queue holds the pods back, and may change them when it admits them. */
        QUEUED,
        /** A value that no known version accepts. It is invalid there, and has an unknown effect on later versions. */
        UNKNOWN_VALUE,
        /** A field that every known version drops. Its effect on later versions is unknown. */
        UNKNOWN_FIELD
    }
}
