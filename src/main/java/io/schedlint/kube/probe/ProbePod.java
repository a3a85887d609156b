package io.schedlint.kube.probe;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Json;
import io.schedlint.engine.kinds.PodCreation;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.kube.read.SubmittedObjects;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.Kind;
import io.schedlint.model.pod.Volume;
import io.schedlint.model.workload.DryRunResult;
import io.schedlint.model.workload.Workload;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Builds the pod that is sent in a dry run, as close as possible to the one that the controller would create. */
public final class ProbePod {
    /** schedlint's webhook admits a pod unchecked if it has this annotation and the request is a dry run. */
    public static final String MARK = "schedlint.io/probe";

    private static final String STAND_IN = "schedlint-probe";
    private static final String NO_UID = "00000000-0000-0000-0000-000000000000";

    /** The API server cuts a generated name's prefix near here. */
    private static final int LONGEST_PREFIX = 50;

    private ProbePod() {}

    /** @param part a workload with one pod set */
    static ObjectNode of(Workload part, JsonNode document) {
        JsonNode template = document.at(part.source().template());
        ObjectNode pod = Json.NODES.objectNode().put("apiVersion", "v1").put("kind", "Pod");
        ObjectNode metadata = pod.putObject("metadata");
        if (part.isBarePod() && template.path("metadata").hasNonNull("name")) {
            metadata.put("name", part.name());
        } else {
            String prefix = part.name().substring(0, Math.min(part.name().length(), LONGEST_PREFIX));
            metadata.put("generateName", prefix.replaceFirst("[-.]*$", "-"));
        }
        ObjectNode labels = metadata.putObject("labels");
        PodCreation.of(part).labels(part, null).keySet().stream()
                .sorted()
                .forEach(key -> labels.put(key, part.template().labels().getOrDefault(key, STAND_IN)));
        ObjectNode annotations = metadata.putObject("annotations");
        if (template.at("/metadata/annotations") instanceof ObjectNode written) {
            annotations.setAll(written);
        }
        annotations.put(MARK, "true");
        if (!part.isBarePod()) {
            // Injectors and policies tell a controller's pod from a bare one by this.
            Kind owner = Objects.requireNonNullElse(WorkloadKinds.of(part).child(), part.kind());
            metadata.putArray("ownerReferences")
                    .addObject()
                    .put("apiVersion", WatchedKinds.of(owner).apiVersion())
                    .put("kind", owner.title())
                    .put("name", part.name())
                    .put("uid", NO_UID)
                    .put("controller", true);
        }
        pod.set("spec", template.path("spec").deepCopy());
        if (!part.source().claims().isEmpty()) {
            addClaims(part, pod.withObjectProperty("spec"));
        }
        // kubectl apply drops nulls, whereas a create would read a null in a map as an empty string.
        dropNulls(pod);
        return pod;
    }

    /** Adds the volumeClaimTemplates, or the mounts would be invalid. The controller also overwrites the hostname. */
    private static void addClaims(Workload part, ObjectNode spec) {
        Map<String, JsonNode> volumes = new LinkedHashMap<>();
        for (Volume.Ephemeral claim : part.template().claims()) {
            ObjectNode volume = Json.NODES.objectNode().put("name", claim.name());
            volume.putObject("persistentVolumeClaim")
                    .put(
                            "claimName",
                            claim.name() + "-" + part.name() + "-"
                                    + part.strategy().firstOrdinal());
            volumes.put(claim.name(), volume);
        }
        ArrayNode all = Json.NODES.arrayNode().addAll(volumes.values());
        for (JsonNode volume : spec.path("volumes")) {
            if (!volumes.containsKey(volume.path("name").asText())) {
                all.add(volume);
            }
        }
        spec.set("volumes", all);
        spec.remove(List.of("hostname", "subdomain"));
    }

    private static void dropNulls(JsonNode node) {
        if (node instanceof ObjectNode object) {
            object.removeNulls();
        }
        node.forEach(ProbePod::dropNulls);
    }

    /** Reads the admitted pod, without the parts that apply only to the dry run. */
    static DryRunResult.Passed passed(JsonNode sent, ObjectNode admitted) {
        Map<String, String> added = new TreeMap<>();
        for (Map.Entry<String, JsonNode> label : admitted.at("/metadata/labels").properties()) {
            if (!label.getValue().equals(sent.at("/metadata/labels").path(label.getKey()))) {
                added.put(label.getKey(), label.getValue().asText());
            }
        }
        // The server has written matchLabelKeys into the selectors, with values that no real pod has.
        for (JsonNode selector : admitted.path("spec").findValues("labelSelector")) {
            if (selector.path("matchExpressions") instanceof ArrayNode expressions) {
                expressions.removeIf(
                        expression -> expression.at("/values/0").asText().equals(STAND_IN));
            }
        }
        return new DryRunResult.Passed(added, SubmittedObjects.admittedSpec(admitted));
    }
}
