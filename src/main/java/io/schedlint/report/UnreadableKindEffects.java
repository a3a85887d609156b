package io.schedlint.report;

import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Describes what schedlint cannot know when it cannot read the objects of a kind. */
public final class UnreadableKindEffects {
    private UnreadableKindEffects() {}

    /** Returns a line for each consequence, and one with the API server's first error; none if all kinds were read. */
    public static List<String> describe(Map<Kind, String> unreadable) {
        Map<String, StringJoiner> kindsByConsequence = new LinkedHashMap<>();
        for (Kind kind : unreadable.keySet()) {
            kindsByConsequence
                    .computeIfAbsent(consequence(kind), unused -> new StringJoiner(", "))
                    .add(WatchedKinds.of(kind).plural());
        }
        List<String> lines = new ArrayList<>();
        kindsByConsequence.forEach(
                (consequence, kinds) -> lines.add("could not read " + kinds + ", so it is not known " + consequence));
        if (!unreadable.isEmpty()) {
            lines.add("the API server said: " + unreadable.values().iterator().next());
        }
        return lines;
    }

    public static String consequence(Kind kind) {
        return WatchedKinds.of(kind).unknownWithout();
    }
}
