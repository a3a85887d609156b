package io.schedlint.filter;

import io.schedlint.cluster.nodes.NodeSets;
import java.util.BitSet;
import java.util.List;

/** @param resource the one that is insufficient; empty for other reasons */
public record Rejection(Reason reason, String resource, BitSet nodes) {
    /** One rejection, or none if there are no such nodes. */
    public static List<Rejection> of(Reason reason, BitSet nodes) {
        return nodes.isEmpty() ? List.of() : List.of(new Rejection(reason, "", nodes));
    }

    /** Adds a rejection of those remaining nodes that fail, and takes them out of the remaining. */
    public static void take(Reason reason, BitSet failing, BitSet remaining, List<Rejection> into) {
        into.addAll(of(reason, NodeSets.both(failing, remaining)));
        remaining.andNot(failing);
    }

    /** As the scheduler prints it. */
    public String text() {
        return reason.text() + resource;
    }
}
