package io.schedlint.gitops.controller;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.gitops.build.RenderedObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The objects that the installers have rendered so far, for those that refer to them. An object may be rendered only after it
 * was asked for, so the catalog remembers its answers, and tells when the repository has to be rendered again.
 */
public final class Catalog {
    private final Map<ObjectKey, RenderedObject> earlier;
    private final Map<ObjectKey, RenderedObject> objects = new LinkedHashMap<>();
    private final Map<ObjectKey, Optional<JsonNode>> answers = new ConcurrentHashMap<>();
    private final Map<Kind, List<RenderedObject>> listings = new ConcurrentHashMap<>();

    /** @param earlier answers for what has not been rendered yet */
    public Catalog(Collection<RenderedObject> earlier) {
        this.earlier = new LinkedHashMap<>();
        earlier.forEach(object -> this.earlier.put(object.key(), object));
    }

    /** It must not be called while installers are being rendered. */
    public void add(RenderedObject object) {
        objects.put(object.key(), object);
    }

    public @Nullable RenderedObject find(Kind kind, String namespace, String name) {
        ObjectKey key = new ObjectKey(kind, namespace, name);
        RenderedObject found = lookUp(key);
        answers.putIfAbsent(key, Optional.ofNullable(found).map(RenderedObject::document));
        return found;
    }

    public List<RenderedObject> all(Kind kind) {
        return listings.computeIfAbsent(kind, this::list);
    }

    /** Everything that is known, as the starting point of another pass. */
    public List<RenderedObject> known() {
        Map<ObjectKey, RenderedObject> both = new LinkedHashMap<>(earlier);
        both.putAll(objects);
        return List.copyOf(both.values());
    }

    /** Whether a question would get another answer now. */
    public boolean isStale() {
        return answers.entrySet().stream()
                        .anyMatch(answer -> !answer.getValue()
                                .equals(Optional.ofNullable(lookUp(answer.getKey()))
                                        .map(RenderedObject::document)))
                || listings.entrySet().stream()
                        .anyMatch(listing -> !documents(listing.getValue()).equals(documents(list(listing.getKey()))));
    }

    /** Drops what only an earlier pass has rendered, apart from the given objects. */
    public void retainOnly(Collection<RenderedObject> kept) {
        earlier.clear();
        kept.forEach(object -> earlier.put(object.key(), object));
    }

    private @Nullable RenderedObject lookUp(ObjectKey key) {
        return objects.containsKey(key) ? objects.get(key) : earlier.get(key);
    }

    private List<RenderedObject> list(Kind kind) {
        return known().stream().filter(object -> object.kind().equals(kind)).toList();
    }

    private static Set<JsonNode> documents(List<RenderedObject> objects) {
        return objects.stream().map(RenderedObject::document).collect(Collectors.toSet());
    }
}
