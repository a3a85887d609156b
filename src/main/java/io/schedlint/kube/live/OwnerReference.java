package io.schedlint.kube.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.kube.api.ApiCollection;
import io.schedlint.kube.api.ApiException;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.api.Discovery;
import io.schedlint.kube.read.KindSet;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.ObjectKey;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A reference to an object in the same namespace, as in {@code metadata.ownerReferences}. */
public record OwnerReference(String apiVersion, String kind, String name, String uid) {
    /** Owner references may form a cycle. */
    private static final int DEEPEST = 6;

    /** Null for an object without a controller. */
    public static @Nullable OwnerReference controllerOf(JsonNode object) {
        for (JsonNode owner : object.path("metadata").path("ownerReferences")) {
            if (owner.path("controller").asBoolean()) {
                return new OwnerReference(
                        owner.path("apiVersion").asText(),
                        owner.path("kind").asText(),
                        owner.path("name").asText(),
                        owner.path("uid").asText());
            }
        }
        return null;
    }

    /** A reference whose uid is yet to be looked up. */
    public static OwnerReference to(ObjectKey key) {
        return new OwnerReference(
                WatchedKinds.of(key.kind()).apiVersion(), key.kind().title(), key.name(), "");
    }

    /** Finds the top-level controller, among the kinds that schedlint may read. The view does not keep uids. */
    public OwnerReference top(Connection connection, KindSet kinds, String namespace) throws IOException {
        OwnerReference at = this;
        for (int depth = 0; depth < DEEPEST; depth++) {
            WatchedKind watched = kinds.find(at.apiVersion, at.kind);
            JsonNode object =
                    watched == null || watched.workloadKind() == null ? null : at.fetch(connection, watched, namespace);
            if (object == null) {
                break;
            }
            OwnerReference controller = controllerOf(object);
            if (controller == null) {
                return new OwnerReference(
                        object.path("apiVersion").asText(),
                        at.kind,
                        at.name,
                        object.at("/metadata/uid").asText());
            }
            at = controller;
        }
        return at;
    }

    /** Uses a list, because schedlint has permission to list but not to get. */
    private @Nullable JsonNode fetch(Connection connection, WatchedKind watched, String namespace) throws IOException {
        try {
            String version = new Discovery(connection::get).version(watched, System.nanoTime());
            JsonNode object = version == null
                    ? null
                    : ApiCollection.named(connection, watched, version, namespace, name)
                            .first();
            return object instanceof ObjectNode found
                    ? found.put("apiVersion", watched.apiVersion(Objects.requireNonNull(version)))
                    : null;
        } catch (ApiException refused) {
            return null;
        }
    }
}
