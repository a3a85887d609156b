package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.ConfigNames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The names of the Secrets and ConfigMaps in a dump. One without any of a kind is assumed to have left the kind out. */
public final class DumpedConfigNames implements ConfigNames {
    private final Map<Kind, Map<String, Set<String>>> names = new HashMap<>();

    /** Ignores objects of other kinds. */
    public void add(ObjectKey key) {
        if (key.kind().equals(Kind.SECRET) || key.kind().equals(Kind.CONFIG_MAP)) {
            names.computeIfAbsent(key.kind(), unused -> new HashMap<>())
                    .computeIfAbsent(key.namespace(), unused -> new TreeSet<>())
                    .add(key.name());
        }
    }

    /** For an item of a kind that is not read. It needs only {@code apiVersion}, {@code kind} and {@code metadata}. */
    public void add(JsonNode item) {
        add(new ObjectKey(
                new Kind(
                        WatchedKinds.groupOf(item.path("apiVersion").asText()),
                        item.path("kind").asText()),
                item.at("/metadata/namespace").asText("default"),
                item.at("/metadata/name").asText()));
    }

    @Override
    public boolean isMissing(ObjectKey key) {
        Map<String, Set<String>> ofKind = names.get(key.kind());
        return ofKind != null && !ofKind.getOrDefault(key.namespace(), Set.of()).contains(key.name());
    }

    @Override
    public List<String> namesIn(Kind kind, String namespace) {
        return List.copyOf(names.getOrDefault(kind, Map.of()).getOrDefault(namespace, Set.of()));
    }
}
