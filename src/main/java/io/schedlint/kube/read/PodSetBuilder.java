package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Field;
import io.schedlint.document.json.Json;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.OperatorPodSet;
import io.schedlint.model.workload.PatchOperation;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One pod set of a custom resource, while it is being put together. */
final class PodSetBuilder {
    static final String ANTI_AFFINITY = "/spec/affinity/podAntiAffinity";

    /** The whole resource. What is added to a template that it holds is added in place. */
    final Field resource;

    final String template;
    final Map<String, String> homes = new HashMap<>();
    final Map<String, String> marks = new TreeMap<>();
    final Set<OperatorPodSet.Rule> rules = EnumSet.noneOf(OperatorPodSet.Rule.class);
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

    /** The pointer of the container of that name, which is added if the template lacks it. */
    String container(String wanted) {
        ArrayNode containers = list("/spec/containers");
        int index = 0;
        while (index < containers.size()
                && !containers.get(index).path("name").asText().equals(wanted)) {
            index++;
        }
        if (index == containers.size()) {
            containers.addObject().put("name", wanted);
        }
        return "/spec/containers/" + index;
    }

    /** Gives each pod a claim of its own.  */
    void claim(String volume, Field stated, String classKey) {
        String claim = claim(volume) + "/spec";
        homes.put(claim, stated.pointer());
        copy(claim + "/resources/requests/storage", stated.get("size").pointer());
        copy(claim + "/storageClassName", stated.get(classKey).pointer());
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
            int last = to.lastIndexOf('/');
            mapAt(to.substring(0, last))
                    .set(PatchOperation.steps(to.substring(last)).get(0), Json.copy(value.node()));
        }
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
