package io.schedlint.corpus;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.TestDocuments;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plays a case on a real control plane, and notes what Kubernetes did. It asks schedlint nothing. */
final class CaseRecorder {
    private static final List<String> WORKLOADS =
            List.of("Pod", "ReplicaSet", "Deployment", "StatefulSet", "DaemonSet", "Job");
    private static final List<String> SURROUNDINGS = List.of(
            "Namespace",
            "Node",
            "PriorityClass",
            "RuntimeClass",
            "CSIDriver",
            "CSINode",
            "CSIStorageCapacity",
            "StorageClass",
            "PersistentVolume",
            "PersistentVolumeClaim",
            "VolumeAttachment",
            "DeviceClass",
            "ResourceSlice",
            "ResourceClaimTemplate",
            "ResourceClaim",
            "LimitRange",
            "ResourceQuota",
            "PodDisruptionBudget",
            "ControllerRevision");
    private static final String REVISION = "/metadata/annotations/deployment.kubernetes.io~1revision";

    /** @param snapshot the cluster just before the workload was applied */
    record Recording(ObjectNode truth, List<JsonNode> snapshot) {}

    /** @param pods those of the applied template, bound or not */
    private record Outcome(int wanted, List<JsonNode> pods, Optional<String> refusal) {
        int placed() {
            return (int) pods.stream().filter(CaseRecorder::isBound).count();
        }
    }

    private final ControlPlane plane;
    private final CaseFile file;
    private final JsonNode workload;
    private final String kind;
    private final Duration quiet;

    CaseRecorder(ControlPlane plane, CaseFile file) {
        this.plane = plane;
        this.file = file;
        List<JsonNode> workloads = workloadsIn(file.workload());
        if (workloads.size() != 1) {
            throw new IllegalArgumentException("workload must hold exactly one of " + String.join(", ", WORKLOADS));
        }
        workload = workloads.get(0);
        kind = workload.get("kind").asText();
        // Binding a claim takes a period of the volume controller and a back-off of the scheduler, and moves no pod.
        boolean hasClaims = (file.cluster() + file.before() + file.workload()).contains("Claim");
        quiet = Duration.ofMillis(hasClaims ? 3500 : 1600);
    }

    Recording record() {
        prepare(file.cluster());
        List<JsonNode> snapshot = snapshot();
        Outcome today = apply();

        ObjectNode truth = JsonNodeFactory.instance
                .objectNode()
                .put(
                        "kubernetes",
                        plane.get("/version").get("gitVersion").asText().substring(1))
                .put("wanted", today.wanted)
                .put("placed", today.placed());
        noteSchedulerMessage(today, truth);
        today.refusal.ifPresent(refusal -> truth.put("refusal", refusal));
        List<String> verdicts = today.wanted == 0 ? List.of("schedulable", "waits") : List.of("schedulable");
        if (today.placed() < today.wanted) {
            prepare(idle(file.cluster()));
            Outcome idle = apply();
            truth.put("placedOnIdleCluster", idle.placed());
            verdicts = verdictsOfShortfall(idle);
        }
        verdicts.forEach(truth.putArray("verdicts")::add);
        return new Recording(truth, snapshot);
    }

    private void prepare(List<JsonNode> cluster) {
        plane.reset();
        plane.load(TestDocuments.list(cluster));
        plane.settle(quiet.dividedBy(2));
        if (!file.before().isEmpty()) {
            plane.load(file.before());
            settle(file.before());
        }
    }

    private List<JsonNode> snapshot() {
        // Every cluster has some namespaces that the case does not use.
        Set<String> used = file.cluster().stream()
                .filter(object -> isA("Namespace", object))
                .map(CaseRecorder::name)
                .collect(Collectors.toCollection(HashSet::new));
        used.add(namespace(workload));
        return Stream.concat(SURROUNDINGS.stream(), WORKLOADS.stream())
                .flatMap(each -> plane.list(each).stream())
                .filter(object -> !isA("Namespace", object) || used.contains(name(object)))
                .map(Noise::strip)
                .toList();
    }

    private Outcome apply() {
        Set<String> earlier = plane.list("Pod").stream().map(CaseRecorder::uid).collect(Collectors.toSet());
        try {
            plane.load(file.workload());
        } catch (ControlPlane.Refusal refusal) {
            // A bare pod meets admission at once. Any other refusal means that the case is miswritten.
            if (!kind.equals("Pod") || refusal.status() != 403) {
                throw refusal;
            }
            return new Outcome(1, List.of(), Optional.of(refusal.reason()));
        }
        List<JsonNode> all = settle(file.workload());
        JsonNode stored = stored(workload);
        String maker = uid(podMaker(stored));
        boolean keepsItsPods = kind.equals("Deployment")
                || kind.equals("ReplicaSet")
                || workloadsIn(file.before()).stream()
                        .anyMatch(before -> before.at("/spec/template").equals(workload.at("/spec/template")));
        List<JsonNode> pods = all.stream()
                .filter(pod -> uid(pod).equals(maker) || isOwnedBy(maker, pod))
                .filter(pod -> keepsItsPods || !earlier.contains(uid(pod)))
                .toList();
        int wanted = wanted(stored);
        return new Outcome(wanted, pods, pods.size() < wanted ? lastRefusal(maker) : Optional.empty());
    }

    /** On a busy machine, a controller that has not begun looks just like one that has finished. */
    private List<JsonNode> settle(String manifest) {
        for (JsonNode applied : workloadsIn(manifest)) {
            Io.await("the controller of " + name(applied)).until(() -> hasBeenSeen(stored(applied)));
        }
        return plane.settle(quiet);
    }

    private static boolean hasBeenSeen(JsonNode stored) {
        return switch (stored.get("kind").asText()) {
            case "Pod" -> true;
            case "Job" -> !stored.path("status").isEmpty();
            default -> stored.at("/status/observedGeneration").equals(stored.at("/metadata/generation"));
        };
    }

    private JsonNode stored(JsonNode object) {
        return plane.list(object.get("kind").asText()).stream()
                .filter(each ->
                        name(each).equals(name(object)) && namespace(each).equals(namespace(object)))
                .findFirst()
                .orElseThrow();
    }

    /** For a Deployment that is the ReplicaSet of its new template: an older one may make pods during a rollout too. */
    private JsonNode podMaker(JsonNode stored) {
        return plane.list("ReplicaSet").stream()
                .filter(set -> isOwnedBy(uid(stored), set) && set.at(REVISION).equals(stored.at(REVISION)))
                .findFirst()
                .orElse(stored);
    }

    private int wanted(JsonNode stored) {
        JsonNode spec = stored.get("spec");
        int atOnce = spec.path("parallelism").asInt();
        return switch (kind) {
            case "DaemonSet" -> stored.at("/status/desiredNumberScheduled").asInt();
            case "Job" ->
                spec.path("suspend").asBoolean()
                        ? 0
                        : Math.min(atOnce, spec.path("completions").asInt(atOnce));
            default -> spec.path("replicas").asInt(1);
        };
    }

    private Optional<String> lastRefusal(String maker) {
        return plane.list("Event").stream()
                .filter(event -> event.path("reason").asText().equals("FailedCreate")
                        && event.at("/involvedObject/uid").asText().equals(maker))
                .max(Comparator.comparingLong(
                        event -> event.at("/metadata/resourceVersion").asLong()))
                .map(event -> event.get("message").asText().replace("(combined from similar events): ", ""));
    }

    private void noteSchedulerMessage(Outcome outcome, ObjectNode truth) {
        outcome.pods.stream()
                .filter(pod -> !isBound(pod) && pod.path("status").has("conditions"))
                .findFirst()
                .ifPresent(pod -> {
                    String message = pod.at("/status/conditions/0/message").asText();
                    // The tally varies with the nodes that other replicas took, and with a daemon pod's own node.
                    boolean hasOneFitError = outcome.placed() == 0 && !kind.equals("DaemonSet");
                    boolean hasRandomName = pod.get("metadata").has("generateName") && message.contains(name(pod));
                    truth.put("schedulerMessage", message)
                            .put("comparesMessage", hasOneFitError && message.startsWith("0/") && !hasRandomName);
                });
    }

    /** Two verdicts mean that no run can tell them apart, so the case needs a pin. */
    private List<String> verdictsOfShortfall(Outcome idle) {
        boolean runsInPart = idle.placed() > 0;
        if (idle.placed() >= idle.wanted || (kind.equals("Job") && runsInPart)) {
            return List.of("waits");
        }
        boolean needsOtherObjects = holdsAny(workload.toString(), "\"podAffinity\"", "volumeClaim", "schedulingGates");
        boolean refusalMayEnd = holdsAny(idle.refusal.orElse(""), "not found", "no PriorityClass", "PodSecurity");
        boolean isUpdate = !file.before().isEmpty();
        return needsOtherObjects || refusalMayEnd || isUpdate || (kind.equals("DaemonSet") && runsInPart)
                ? List.of("waits", "never")
                : List.of("never");
    }

    /** Without other workloads, cordons, and the taints that Kubernetes itself sets and lifts. */
    private static List<JsonNode> idle(List<JsonNode> cluster) {
        return cluster.stream()
                .filter(object -> !WORKLOADS.contains(object.path("kind").asText()))
                .map(object -> isA("Node", object) ? healthy(object.deepCopy()) : object)
                .toList();
    }

    private static JsonNode healthy(ObjectNode node) {
        node.withObjectProperty("spec").remove("unschedulable");
        if (node.at("/spec/taints") instanceof ArrayNode taints) {
            taints.removeIf(
                    taint -> taint.path("key").asText().matches("node\\.(cloudprovider\\.)?kubernetes\\.io/.*"));
        }
        return node;
    }

    private static List<JsonNode> workloadsIn(String manifest) {
        return TestDocuments.objects(manifest).stream()
                .filter(object -> WORKLOADS.contains(object.path("kind").asText()))
                .map(JsonNode.class::cast)
                .toList();
    }

    private static boolean holdsAny(String text, String... words) {
        return Stream.of(words).anyMatch(word -> text.toLowerCase(Locale.ROOT).contains(word.toLowerCase(Locale.ROOT)));
    }

    private static boolean isBound(JsonNode pod) {
        return pod.get("spec").has("nodeName");
    }

    private static boolean isOwnedBy(String uid, JsonNode object) {
        return object.at("/metadata/ownerReferences/0/uid").asText().equals(uid);
    }

    private static boolean isA(String kind, JsonNode object) {
        return object.path("kind").asText().equals(kind);
    }

    private static String name(JsonNode object) {
        return object.at("/metadata/name").asText();
    }

    private static String namespace(JsonNode object) {
        return object.at("/metadata/namespace").asText("default");
    }

    private static String uid(JsonNode object) {
        return object.at("/metadata/uid").asText();
    }
}
