package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Field;
import io.schedlint.document.json.FieldAllowList;
import io.schedlint.document.json.Json;
import io.schedlint.model.Effort;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.OperatorPodSet;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.Unmodelled;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One pod set of a custom resource, while it is being put together. */
final class PodSetBuilder {
    static final String ANTI_AFFINITY = "/spec/affinity/podAntiAffinity";

    // What is read of a claim's spec, an ephemeral volume and a volume, in the notation of FieldAllowList.
    static final String CLAIM_SPEC =
            "{accessModes resources storageClassName selector volumeMode volumeName volumeAttributesClassName}";
    static final String EPHEMERAL = "{volumeClaimTemplate{spec" + CLAIM_SPEC + "}}";
    static final String VOLUME = "{name persistentVolumeClaim{claimName} ephemeral" + EPHEMERAL + "}";

    /** The whole resource. What is added to a template that it holds is added in place. */
    final Field resource;

    final String template;
    final Map<String, String> homes = new HashMap<>();
    final Map<String, String> marks = new TreeMap<>();
    final Set<OperatorPodSet.Rule> rules = EnumSet.noneOf(OperatorPodSet.Rule.class);
    final List<Unmodelled> uncertainties = new ArrayList<>();

    /** The keys of the labels that the resource gives its pods only at times. */
    final Set<String> possibleLabels = new HashSet<>();

    /** The pointer to the part of the resource that describes only this pod set; empty if there is none. */
    String scope = "";

    String rackKey = "";
    String name;
    String claims;
    boolean areLabelsUnique;

    @Nullable
    ObjectKey templateSource;

    /** Null if the resource does not set the number of replicas. */
    @Nullable
    Integer replicas = 0;

    int times = 1;

    /** The pointer to the replica count that a fix may lower; empty for none. */
    String count = "";

    /** @param template null to assemble a template from separate fields of the resource */
    PodSetBuilder(Field resource, String name, @Nullable String template) {
        this.resource = resource;
        this.name = name;
        String pieced = OperatorPodSet.ASSEMBLED + "/set"
                + resource.node().at(OperatorPodSet.ASSEMBLED).size();
        this.template = template == null ? pieced + "/template" : template;
        claims = template == null ? pieced + "/claims" : "";
        map("/spec");
    }

    /** A field of the template. */
    JsonNode at(String pointer) {
        return resource.node().at(template + pointer);
    }

    /** A map of the template, made if it is absent. */
    ObjectNode map(String pointer) {
        return mapAt(template + pointer);
    }

    ArrayNode list(String pointer) {
        return listAt(template + pointer);
    }

    /** Copies a field of the resource into the template, and records where it comes from even if it is absent. */
    void take(String pointer, String from) {
        copy(template + pointer, from);
    }

    /** Like {@link #take}, but leaves out what a stored resource does not keep, so that both get the same digest. */
    void takeOnly(String pointer, Field from, String fields) {
        homes.put(template + pointer, from.pointer());
        if (from.isPresent()) {
            set(template + pointer, FieldAllowList.of(fields).trim(from.node()));
        }
    }

    /** Takes a list of volumes, with only the sources that bear on scheduling. */
    void volumes(Field volumes) {
        takeOnly("/spec/volumes", volumes, "+" + VOLUME);
    }

    /** Adds a generic ephemeral volume, if its source is present. */
    void ephemeralVolume(String volume, Field source) {
        if (source.isPresent()) {
            ArrayNode volumes = list("/spec/volumes");
            volumes.addObject().put("name", volume);
            takeOnly(
                    "/spec/volumes/" + (volumes.size() - 1) + "/ephemeral",
                    source,
                    "volumeClaimTemplate{spec" + CLAIM_SPEC + "}");
        }
    }

    /** Gives the pods a label, unless the template has set it. */
    void label(String key, String value) {
        map("/metadata/labels").putIfAbsent(key, Json.NODES.textNode(value));
    }

    /** Gives the pods a label that no other resource's pods have. */
    void identifyBy(String key, String value) {
        marks.put(key, value);
        areLabelsUnique = true;
    }

    void uncertainty(String pointer, String what, Unmodelled.Reach reach) {
        uncertainties.add(new Unmodelled(pointer, what, reach));
    }

    /** The pointer of the container of that name, which is added if the template lacks it. */
    String container(String wanted) {
        return container("containers", wanted);
    }

    /** @param field containers or initContainers */
    String container(String field, String wanted) {
        ArrayNode containers = list("/spec/" + field);
        Effort.spend(containers.size());
        int index = 0;
        while (index < containers.size()
                && !containers.get(index).path("name").asText().equals(wanted)) {
            index++;
        }
        if (index == containers.size()) {
            containers.addObject().put("name", wanted);
        }
        return "/spec/" + field + "/" + index;
    }

    /** Gives each pod a claim of its own, and returns the pointer to its spec. */
    String claim(String volume, Field stated, String classKey) {
        String claim = claim(volume) + "/spec";
        homes.put(claim, stated.pointer());
        copy(claim + "/resources/requests/storage", stated.get("size").pointer());
        copy(claim + "/storageClassName", stated.get(classKey).pointer());
        return claim;
    }

    /** The pointer of a new claim, which asks for nothing yet. */
    String claim(String volume) {
        ArrayNode all = listAt(claims);
        all.addObject().putObject("metadata").put("name", volume);
        return claims + "/" + (all.size() - 1);
    }

    void copy(String to, String from) {
        homes.put(to, from);
        Field value = resource.at(from);
        if (value.isPresent()) {
            set(to, value.node());
        }
    }

    private void set(String pointer, JsonNode value) {
        int last = pointer.lastIndexOf('/');
        mapAt(pointer.substring(0, last))
                .set(PatchOperation.steps(pointer.substring(last)).get(0), Json.copy(value));
    }

    /** If a value of another type is in the way, reports an invalid field and returns a detached map. */
    ObjectNode mapAt(String pointer) {
        JsonNode node = resource.node();
        String way = "";
        for (String step : PatchOperation.steps(pointer)) {
            way += PatchOperation.step(step);
            JsonNode next = node.at(PatchOperation.step(step));
            if (next.isMissingNode() || next.isNull()) {
                next = node instanceof ObjectNode parent ? parent.putObject(step) : next;
            }
            if (!next.isContainerNode()) {
                break;
            }
            node = next;
        }
        if (resource.node().at(pointer) instanceof ObjectNode map) {
            return map;
        }
        resource.at(way).expected("a map");
        return Json.NODES.objectNode();
    }

    private ArrayNode listAt(String pointer) {
        Field list = resource.at(pointer);
        if (list.node() instanceof ArrayNode array) {
            return array;
        }
        if (list.isPresent()) {
            list.expected("a list");
        }
        int last = pointer.lastIndexOf('/');
        return mapAt(pointer.substring(0, last)).putArray(pointer.substring(last + 1));
    }
}
