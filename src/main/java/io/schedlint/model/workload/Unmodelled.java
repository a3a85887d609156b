package io.schedlint.model.workload;

/**
 * Something in a workload whose effect schedlint does not know.
 *
 * @param what ends the sentence "nothing is promised, because ..."
 */
public record Unmodelled(String pointer, String what, Reach reach) {
    public enum Reach {
        /** It can only hold pods back, so a proof that they never run stands. */
        HOLDS_BACK,
        /** The same, from the version on in which nodes declare their features. */
        NEEDS_FEATURE,
        /** The pods may not be the ones that we see, or not be made here. */
        EVERYTHING,
        /** A queue holds the pods back, and may add to them when it lets them go. */
        QUEUED,
        /** A value that no known version takes: bad input there, and beyond us on a later one. */
        UNKNOWN_VALUE,
        /** A field that every known version drops, and that is beyond us on a later one. */
        UNKNOWN_FIELD
    }
}
