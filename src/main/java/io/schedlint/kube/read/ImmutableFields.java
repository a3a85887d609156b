package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Field;
import io.schedlint.document.json.FieldAllowList;
import io.schedlint.document.json.Json;
import io.schedlint.engine.kinds.schema.KindSchema;
import io.schedlint.engine.kinds.schema.StatefulSetSchema;
import io.schedlint.model.workload.ImmutableParts;
import io.schedlint.model.workload.ImmutableParts.Origin;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.Workload;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Keeps of a stored workload what shows whether an update changes an immutable field, and nothing that is private. */
final class ImmutableFields {
    /** A field that schedlint adds beside {@code spec}. It holds the {@link ImmutableParts}. */
    private static final String PARTS = "immutableParts";

    private static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";
    private static final String HELM_RELEASE = "meta.helm.sh/release-name";
    private static final String STORAGE_CLASS = "volume.beta.kubernetes.io/storage-class";

    /** A short digest misses one change in 65,536. With the image mixed in, it is of little use for guessing a value. */
    private static final int DIGEST_LENGTH = 4;

    private ImmutableFields() {}

    /** The fields to keep, in the notation of {@link FieldAllowList}. */
    static String kept(KindSchema kind) {
        return kind.immutableFields().stream()
                        .map(pointer -> FieldAllowList.at(pointer, ""))
                        .collect(Collectors.joining())
                + (kind.immutableFields().isEmpty() ? "" : PARTS + " ");
    }

    /** The fields that are parsed and then dropped. */
    static String parsed(KindSchema kind) {
        return kind.immutableFields().isEmpty()
                ? ""
                : "metadata{managedFields{manager operation subresource} annotations{" + LAST_APPLIED + " "
                        + HELM_RELEASE + "}} ";
    }

    /** A selector is always stated and has always been kept, so a kind that has nothing else seldom needs more. */
    private static boolean needsParts(KindSchema kind, Origin origin) {
        return kind.immutableFields().size() > (origin == Origin.CREATED ? 0 : 1);
    }

    /**
     * The kept fields of a stored workload, with its parts.
     *
     * @param isTrimmed whether it comes from a snapshot, and so no longer has its whole template
     */
    static ObjectNode withParts(KindSchema kind, Field object, boolean isTrimmed) {
        ObjectNode kept = (ObjectNode) object.kept();
        if (needsParts(kind, origin(object.node())) && !kept.has(PARTS)) {
            kept.set(PARTS, json(isTrimmed ? ImmutableParts.UNKNOWN : of(kind, object.node())));
        }
        return kept;
    }

    /** Adds the parts to a workload in a snapshot, and replaces the values of its claim templates' annotations by true. */
    static ObjectNode save(KindSchema kind, Workload workload, ObjectNode saved) {
        if (workload.manifest() != null && workload.manifest().has("/" + PARTS)) {
            saved.set(PARTS, json(workload.manifest().immutableParts()));
        }
        for (JsonNode claim : saved.at(StatefulSetSchema.CLAIMS)) {
            if (claim.at("/metadata/annotations") instanceof ObjectNode annotations) {
                annotations.properties().stream()
                        .filter(annotation -> !annotation.getKey().equals(STORAGE_CLASS)
                                && !annotation.getValue().asText("").isEmpty())
                        .forEach(annotation -> annotation.setValue(BooleanNode.TRUE));
            }
        }
        return saved;
    }

    static ImmutableParts of(KindSchema kind, JsonNode document) {
        Field saved = Field.lenient(document, fault -> {}).get(PARTS);
        if (saved.isPresent()) {
            return new ImmutableParts(
                    saved.get("template").textMap(),
                    saved.get("lastApplied").textMap(),
                    Origin.valueOf(saved.get("origin").oneOf("OTHER", "MANAGED", "CREATED")),
                    saved.get("complete").flag());
        }
        JsonNode annotations = document.at("/metadata/annotations");
        JsonNode applied = parse(annotations.path(LAST_APPLIED).asText(""));
        Map<String, String> lastApplied = ofTemplate(kind, applied);
        kind.immutableFields().stream()
                .filter(pointer -> !applied.at(pointer).isMissingNode()
                        && !applied.at(pointer).isNull())
                .forEach(pointer -> lastApplied.put(pointer, ""));
        return new ImmutableParts(ofTemplate(kind, document), lastApplied, origin(document), true);
    }

    private static Origin origin(JsonNode document) {
        JsonNode annotations = document.at("/metadata/annotations");
        List<JsonNode> managers = document.at("/metadata/managedFields")
                .valueStream()
                .filter(entry -> !entry.has("subresource"))
                .toList();
        if (annotations.has(HELM_RELEASE)
                || managers.stream()
                        .anyMatch(entry -> entry.path("operation").asText().equals("Apply"))) {
            return Origin.MANAGED;
        }
        return !annotations.has(LAST_APPLIED)
                        && managers.stream()
                                .anyMatch(
                                        entry -> entry.path("manager").asText().equals("kubectl-create"))
                ? Origin.CREATED
                : Origin.OTHER;
    }

    private static JsonNode parse(String text) {
        try {
            return text.isEmpty() ? MissingNode.getInstance() : Json.read(text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            return MissingNode.getInstance();
        }
    }

    private static Map<String, String> ofTemplate(KindSchema kind, JsonNode document) {
        Map<String, String> parts = new TreeMap<>();
        if (!kind.hasImmutableTemplate()) {
            return parts;
        }
        JsonNode template = document.at(kind.sources().get(0).template());
        for (String map : List.of("/metadata/labels", "/spec/nodeSelector")) {
            addFields(parts, map, template.at(map), map, Set.of());
        }
        addFields(parts, "/metadata", template.path("metadata"), "/metadata", Set.of("labels"));
        addFields(
                parts,
                "/spec",
                template.path("spec"),
                "/spec",
                Set.of("nodeSelector", "containers", "initContainers", "serviceAccount"));
        // The API server fills in serviceAccountName from its deprecated alias.
        JsonNode alias = template.at("/spec/serviceAccount");
        if (alias.isTextual() && !parts.containsKey("/spec/serviceAccountName")) {
            addFields(parts, "/spec", Json.NODES.objectNode().set("serviceAccountName", alias), "/spec", Set.of());
        }
        for (String list : List.of("/spec/containers", "/spec/initContainers")) {
            for (JsonNode container : template.at(list)) {
                addFields(
                        parts,
                        list + PatchOperation.step(container.path("name").asText("")),
                        container,
                        list,
                        Set.of("name"));
            }
        }
        return parts;
    }

    /** Each field is digested alone at its place in a template, so that a default counts as absent. */
    private static void addFields(
            Map<String, String> parts, String key, JsonNode holder, String place, Set<String> skipped) {
        String image = place.endsWith("ontainers") ? holder.path("image").asText("") : "";
        String absent = TemplateDigest.of(Json.NODES.objectNode());
        for (Map.Entry<String, JsonNode> field : holder.properties()) {
            if (!skipped.contains(field.getKey())) {
                ObjectNode alone = Json.NODES.objectNode();
                alone.withObject(place).set(field.getKey(), field.getValue());
                String digest = TemplateDigest.of(alone);
                if (!digest.equals(absent)) {
                    parts.put(
                            key + PatchOperation.step(field.getKey()),
                            Digest.of(image + digest).substring(0, DIGEST_LENGTH));
                }
            }
        }
    }

    private static ObjectNode json(ImmutableParts parts) {
        ObjectNode json =
                Json.NODES.objectNode().put("origin", parts.origin().name()).put("complete", parts.isComplete());
        parts.ofTemplate().forEach(json.putObject("template")::put);
        parts.lastApplied().forEach(json.putObject("lastApplied")::put);
        return json;
    }
}
