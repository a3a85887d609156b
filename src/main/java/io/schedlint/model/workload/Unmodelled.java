package io.schedlint.model.workload;

/**
 * Something in a workload whose effect schedlint does not know.
 *
 * @param what ends the sentence "nothing is promised, because ..."
 */
public record Unmodelled(String pointer, String what, Reach reach) {
    public enum Reach {
        /** It can only restrict the pods further, so a {@code never} verdict still holds. */
        HOLDS_BACK,
        /** Like {@link #HOLDS_BACK}, but only in versions where nodes declare their features. */
        NEEDS_FEATURE,
        /** The real pods may differ from the template, or may not be created in this cluster. */
        EVERYTHING,
        /** A queue holds the pods back, and may change them when it admits them. */
        QUEUED,
        /** A value that no known version accepts. It is invalid there, and has an unknown effect on later versions. */
        UNKNOWN_VALUE,
        /** A field that every known version drops. Its effect on later versions is unknown. */
        UNKNOWN_FIELD
    }
}
