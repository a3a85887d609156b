package io.schedlint.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;

/** Fills a control plane, stands in for its kubelets, and empties it again. */
final class Contents {
    private static final JsonNode READY = TestDocuments.parse("[{\"type\":\"Ready\",\"status\":\"True\"}]");
    private static final Set<String> BUILT_IN_NAMESPACES =
            Set.of("default", "kube-system", "kube-public", "kube-node-lease");
    private static final BuiltInKind POD = BuiltInKind.named("Pod");
    private static final BuiltInKind NAMESPACE = BuiltInKind.named("Namespace");

    private final ControlPlane plane;

    Contents(ControlPlane plane) {
        this.plane = plane;
    }

    List<JsonNode> list(BuiltInKind kind) {
        List<JsonNode> objects = new ArrayList<>();
        try {
            for (JsonNode item : plane.get(kind.everywhere()).path("items")) {
                objects.add(
                        ((ObjectNode) item).put("apiVersion", kind.apiVersion()).put("kind", kind.name()));
            }
        } catch (ControlPlane.Refusal refusal) {
            if (refusal.status() != 404 || !kind.apiVersion().equals(BuiltInKind.DEVICES)) {
                throw refusal;
            }
        }
        return objects;
    }

    void load(List<ObjectNode> objects) {
        objects.stream()
                .sorted(Comparator.comparingInt(object -> BuiltInKind.ALL.indexOf(BuiltInKind.of(object))))
                .forEach(this::create);
    }

    private void create(ObjectNode object) {
        BuiltInKind kind = BuiltInKind.of(object);
        if (kind.name().equals("Node")) {
            ObjectNode status = object.withObjectProperty("status");
            status.putIfAbsent("capacity", status.get("allocatable"));
            status.putIfAbsent("conditions", READY);
        }
        try {
            plane.call("POST", kind.collection(object), object);
        } catch (ControlPlane.Refusal refusal) {
            if (refusal.status() != 409) {
                throw refusal;
            }
            plane.call("PUT", kind.address(object), object);
        }
        if (kind.equals(NAMESPACE)) {
            plane.awaitPath(kind.address(object) + "/serviceaccounts/default");
        } else if (kind.equals(POD) && object.path("status").has("phase")) {
            plane.call("PATCH", kind.address(object) + "/status", Map.of("status", object.get("status")));
        }
    }

    /** Returns the pods as it found them. */
    List<JsonNode> runKubelets() {
        List<JsonNode> pods = list(POD);
        for (JsonNode pod : pods) {
            if (pod.path("metadata").has("deletionTimestamp")) {
                unlessOvertaken("DELETE", POD.address(pod) + "?gracePeriodSeconds=0", null);
            } else if (pod.path("spec").has("nodeName")
                    && pod.at("/status/phase").asText().equals("Pending")) {
                unlessOvertaken(
                        "PATCH",
                        POD.address(pod) + "/status",
                        Map.of("status", Map.of("phase", "Running", "conditions", READY)));
            }
        }
        return pods;
    }

    List<JsonNode> settle(Duration quiet) {
        AtomicReference<List<String>> previous = new AtomicReference<>();
        Io.await("the cluster to settle").during(quiet).until(() -> {
            List<JsonNode> pods = runKubelets();
            List<String> state = pods.stream()
                    .map(pod -> pod.at("/metadata/uid") + " " + pod.at("/spec/nodeName") + pod.at("/status/phase"))
                    .toList();
            return state.equals(previous.getAndSet(state))
                    && pods.stream().noneMatch(Contents::awaitsScheduler)
                    && controllersHaveCaughtUp();
        });
        return list(POD);
    }

    private static boolean awaitsScheduler(JsonNode pod) {
        return !pod.path("spec").has("nodeName")
                && !pod.path("status").has("conditions")
                // One whose claims are missing gets no answer.
                && !pod.path("spec").has("resourceClaims")
                && pod.at("/spec/schedulerName").asText().equals("default-scheduler");
    }

    private boolean controllersHaveCaughtUp() {
        return plane.list("ResourceQuota").stream()
                        .allMatch(quota -> quota.path("status").has("used"))
                && plane.list("Deployment").stream()
                        .allMatch(deployment -> deployment
                                .at("/status/observedGeneration")
                                .equals(deployment.at("/metadata/generation")));
    }

    void clear() {
        List<BuiltInKind> kinds = new ArrayList<>(BuiltInKind.ALL);
        kinds.remove(NAMESPACE);
        Collections.reverse(kinds);
        // A controller may put back what was just deleted, until it has seen its own object go.
        Io.await("the cluster to be empty")
                .until(() -> kinds.stream().mapToInt(this::deleteAll).sum() == 0);
        for (JsonNode namespace : list(NAMESPACE)) {
            String name = namespace.at("/metadata/name").asText();
            Map<String, Object> bare = Map.of("metadata", Map.of("name", name));
            if (BUILT_IN_NAMESPACES.contains(name)) {
                plane.call("PUT", NAMESPACE.address(namespace), bare);
            } else {
                // It is empty already, and the namespace controller would take seconds to find that out.
                unlessOvertaken("DELETE", NAMESPACE.address(namespace), null);
                unlessOvertaken("PUT", NAMESPACE.address(namespace) + "/finalize", bare);
            }
        }
        Io.await("namespaces to go").until(() -> list(NAMESPACE).size() == BUILT_IN_NAMESPACES.size());
    }

    private int deleteAll(BuiltInKind kind) {
        int found = 0;
        for (JsonNode object : list(kind)) {
            if (isBuiltIn(object.at("/metadata/name").asText())) {
                continue;
            }
            found++;
            // A definition's finalizer is what removes its objects.
            if (object.path("metadata").has("finalizers") && !kind.name().equals("CustomResourceDefinition")) {
                unlessOvertaken("PATCH", kind.address(object), "{\"metadata\":{\"finalizers\":null}}");
            }
            unlessOvertaken(
                    "DELETE", kind.address(object) + "?gracePeriodSeconds=0&propagationPolicy=Background", null);
        }
        return found;
    }

    private static boolean isBuiltIn(String name) {
        return name.matches("system-(cluster|node)-critical|kube-root-ca\\.crt|(extension-|kube-)?apiserver-.*");
    }

    private void unlessOvertaken(String method, String path, Object body) {
        try {
            plane.call(method, path, body);
        } catch (ControlPlane.Refusal refusal) {
            if (refusal.status() != 404 && refusal.status() != 409) {
                throw refusal;
            }
        }
    }
}
