package io.schedlint.kube.snapshot;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.advice.text.Prose;
import io.schedlint.kube.read.KindSet;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.NearMiss;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts the items of a snapshot whose kind is not read, to report those that were probably meant to be read. */
final class SkippedItems {
    private static final int MOST_REPORTED = 5;

    private record Type(String apiVersion, String kind) {}

    private final KindSet kinds;
    private final Map<Type, Integer> counts = new LinkedHashMap<>();

    SkippedItems(KindSet kinds) {
        this.kinds = kinds;
    }

    void add(JsonNode item) {
        counts.merge(
                new Type(item.path("apiVersion").asText(), item.path("kind").asText()), 1, Integer::sum);
    }

    /** A sentence for each kind that is a near miss of one that is read. */
    List<String> misspeltKinds() {
        List<String> sentences = new ArrayList<>();
        counts.forEach((type, count) -> {
            WatchedKind meant = sentences.size() < MOST_REPORTED ? meant(type) : null;
            if (meant != null) {
                sentences.add("skipped %s of kind \"%s\" and apiVersion \"%s\"; did you mean %s in %s?"
                        .formatted(
                                Prose.count(count, "item"),
                                type.kind(),
                                type.apiVersion(),
                                meant.kind().title(),
                                meant.apiVersion()));
            }
        });
        return sentences;
    }

    private @Nullable WatchedKind meant(Type type) {
        String group = WatchedKinds.groupOf(type.apiVersion());
        Map<String, WatchedKind> candidates = new LinkedHashMap<>();
        for (WatchedKind watched : kinds.all()) {
            // A custom resource's group has a dot, and its kinds may be named like Kubernetes' own.
            if (watched.kind().group().equals(group)
                    || (!group.contains(".") && watched.presence() != WatchedKind.Presence.CUSTOM)) {
                candidates.putIfAbsent(watched.kind().title(), watched);
            }
        }
        String title = NearMiss.misspelt(type.kind(), List.copyOf(candidates.keySet()));
        return title == null ? null : candidates.get(title);
    }
}
