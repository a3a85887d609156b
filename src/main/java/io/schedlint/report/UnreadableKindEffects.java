package io.schedlint.report;

import io.schedlint.advice.text.Prose;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Describes what schedlint cannot know when it cannot read the objects of a kind. */
public final class UnreadableKindEffects {
    private UnreadableKindEffects() {}

    /** Returns a line for each consequence, and one with the first reason; none if all kinds were read. */
    public static List<String> describe(Map<Kind, String> unreadable) {
        Map<String, StringJoiner> kindsByConsequence = new LinkedHashMap<>();
        for (Kind kind : unreadable.keySet()) {
            WatchedKind configured = WatchedKinds.of(kind).configures();
            if (configured != null && unreadable.containsKey(configured.kind())) {
                // A controller's configuration adds nothing to the line about its objects.
                continue;
            }
            kindsByConsequence
                    .computeIfAbsent(consequence(kind), unused -> new StringJoiner(", "))
                    .add(WatchedKinds.of(kind).plural());
        }
        List<String> lines = new ArrayList<>();
        kindsByConsequence.forEach((consequence, kinds) ->
                lines.add("could not read " + kinds + ", so schedlint cannot tell " + consequence));
        if (!unreadable.isEmpty()) {
            lines.add("the reason was: " + unreadable.values().iterator().next());
        }
        return lines;
    }

    /** A dump lacks most kinds, so only those that every verdict depends on get a line of their own. */
    public static List<String> describeDump(Path dump, Map<Kind, String> unreadable) {
        List<String> lines = new ArrayList<>();
        Stream.of(Kind.POD, Kind.RESOURCE_QUOTA, Kind.LIMIT_RANGE)
                .filter(unreadable::containsKey)
                .forEach(kind -> lines.add("warning: %s: %s, so schedlint cannot tell %s; %s"
                        .formatted(
                                WatchedKinds.of(kind).plural(),
                                unreadable.get(kind),
                                consequence(kind),
                                howToAdd(dump, kind))));
        List<String> all = unreadable.keySet().stream()
                .map(kind -> WatchedKinds.of(kind).plural())
                .toList();
        if (!all.isEmpty()) {
            lines.add(
                    "the dump lacks some or all objects of %s, so any verdict that depends on those objects is unknown"
                            .formatted(Prose.count(all.size(), "kind")));
        }
        return lines;
    }

    public static String howToAdd(Path dump, Kind kind) {
        WatchedKind watched = WatchedKinds.of(kind);
        return "to add them, save `kubectl get %s%s -o json` as %s"
                .formatted(
                        watched.name(), watched.isNamespaced() ? " -A" : "", dump.resolve(watched.plural() + ".json"));
    }

    public static String consequence(Kind kind) {
        return WatchedKinds.of(kind).unknownWithout();
    }
}
