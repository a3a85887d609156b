package io.schedlint.kube.manifest;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.InvalidFieldException;
import io.schedlint.kube.read.KindSet;
import io.schedlint.kube.read.SubmittedObjects;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.UnreadableObject;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.model.workload.Unmodelled;
import io.schedlint.model.workload.Workload;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads one manifest. A variable that was not filled in makes the object unknown, and is no error. */
final class ObjectReader {
    private static final int MOST_LEVELS = 8;

    private final KindSet kinds;
    private final String namespace;

    ObjectReader(KindSet kinds, String namespace) {
        this.kinds = kinds;
        this.namespace = namespace;
    }

    /** Null for a kind that scheduling does not depend on. */
    @Nullable
    ClusterObject read(JsonNode document) {
        List<Placeholders.Found> variables = Placeholders.in(document);
        WatchedKind kind = variables.isEmpty() ? null : kinds.find(key(document).kind());
        // A kind that is not known is not judged, and of ConfigMaps only the autoscaler's status is read.
        if (kind == null || kind.onlyObject(ClusterSettings.DEFAULTS) != null) {
            return SubmittedObjects.read(kinds, document, namespace);
        }
        if (kind.workloadKind() == null) {
            ClusterObject object = attempt(document);
            return object != null && object.equals(attempt(without(variables, 0, document)))
                    ? object
                    : new UnreadableObject(key(document), UnreadableObject.Reason.VARIABLE, null, null);
        }
        Workload workload = (Workload) Objects.requireNonNull(readWithout(variables, document));
        Placeholders.Found first = variables.get(0);
        if (workload.operated() != null
                && attempt(document) instanceof Workload whole
                && modelled(whole).equals(modelled(workload))
                && !first.path().get(0).equals("metadata")) {
            // Most fields of a custom resource configure its application, which has variables of its own.
            return whole;
        }
        // Without its manifest it gets no fix, which could overwrite the variable.
        return workload.with(workload.podSets(), null)
                .with(new Unmodelled(
                        first.pointer(),
                        "the value of ${%s} is not known".formatted(first.variable()),
                        Unmodelled.Reach.EVERYTHING));
    }

    private static List<List<?>> modelled(Workload workload) {
        return workload.podSets().stream()
                .<List<?>>map(set -> Arrays.asList(
                        set.replicas(),
                        set.template().labels(),
                        set.template().spec(),
                        set.template().claims(),
                        set.template().traits(),
                        set.template().unmodelled()))
                .toList();
    }

    /** The key of any document. An object of an unknown kind is assumed to be namespaced. */
    ObjectKey key(JsonNode document) {
        Kind kind = new Kind(
                WatchedKinds.groupOf(document.path("apiVersion").asText()),
                document.path("kind").asText());
        WatchedKind watched = kinds.find(kind);
        return new ObjectKey(
                kind,
                watched == null || watched.isNamespaced()
                        ? document.at("/metadata/namespace").asText(namespace)
                        : "",
                document.at("/metadata/name").asText());
    }

    /** Leaves out the fields that hold variables. If the rest is not valid, it leaves out what holds those, and so on. */
    private @Nullable ClusterObject readWithout(List<Placeholders.Found> variables, JsonNode document) {

        for (int levels = 0; levels < MOST_LEVELS; levels++) {
            ClusterObject object = attempt(without(variables, levels, document));
            object = object == null && levels == 0 ? attempt(document) : object;
            if (object != null) {
                return object;
            }
        }
        return SubmittedObjects.read(kinds, document, namespace);
    }

    private static JsonNode without(List<Placeholders.Found> variables, int levels, JsonNode document) {
        JsonNode rest = document.deepCopy();
        // Backwards, so that removing an element of a list does not move the next one.
        for (int index = variables.size() - 1; index >= 0; index--) {
            List<String> path = variables.get(index).path();
            boolean isName = path.size() == 2 && path.get(0).equals("metadata");
            if (!isName && path.size() - levels >= 2) {
                JsonPointer field = JsonPointer.compile(
                        new Placeholders.Found(path.subList(0, path.size() - levels), "").pointer());
                if (rest.at(field.head()) instanceof ObjectNode map) {
                    map.remove(field.last().getMatchingProperty());
                } else if (rest.at(field.head()) instanceof ArrayNode list) {
                    list.remove(field.last().getMatchingIndex());
                }
            }
        }
        return rest;
    }

    private @Nullable ClusterObject attempt(JsonNode document) {
        try {
            return SubmittedObjects.read(kinds, document, namespace);
        } catch (InvalidFieldException e) {
            return null;
        }
    }
}
