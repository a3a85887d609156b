package io.schedlint.render.kustomize;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.zjsonpatch.DiffFlags;
import io.fabric8.zjsonpatch.JsonDiff;
import io.schedlint.document.json.Json;
import io.schedlint.document.text.Syntax;
import io.schedlint.edit.TreeEdit;
import io.schedlint.render.OverlayPatch;
import io.schedlint.render.RenderedWorkload;
import io.schedlint.render.Rewrite;
import io.schedlint.render.Trees;
import io.schedlint.render.kustomize.Fragment.YamlDocument;
import java.util.EnumSet;
import java.util.List;
import java.util.regex.Pattern;

/** A new entry for the {@code patches} of a kustomization: a JSON Patch, which works for custom resources too. */
final class PatchEntry {
    private static final String PATCHES = "patches";

    private final YamlDocument kustomization;
    private final ObjectNode target = Json.NODES.objectNode();
    private final String operations;

    PatchEntry(YamlDocument kustomization, RenderedWorkload workload, JsonNode fixed) {
        this.kustomization = kustomization;
        // A kustomization applies its patches before it sets its own prefix, suffix and namespace.
        JsonNode fields = kustomization.root().value();
        String name = workload.name()
                .replaceFirst("^" + Pattern.quote(fields.path("namePrefix").asText()), "")
                .replaceFirst(Pattern.quote(fields.path("nameSuffix").asText()) + "$", "");
        target.put("kind", workload.kind()).put("name", name);
        JsonNode namespace = workload.document().at("/metadata/namespace");
        if (namespace.isTextual() && !fields.has("namespace")) {
            target.set("namespace", namespace);
        }
        operations = TreeEdit.yaml(JsonDiff.asJson(
                workload.document(),
                fixed,
                EnumSet.of(
                        DiffFlags.OMIT_VALUE_ON_REMOVE, DiffFlags.OMIT_MOVE_OPERATION, DiffFlags.OMIT_COPY_OPERATION)));
    }

    /** The kustomization with the entry added, for a trial build. Its formatting does not matter there. */
    Rewrite applied() {
        JsonNode fields = kustomization.root().value();
        List<String> end =
                List.of(PATCHES, Integer.toString(fields.path(PATCHES).size()));
        JsonNode withList =
                fields.path(PATCHES).isArray() ? fields : Trees.with(fields, List.of(PATCHES), Json.NODES.arrayNode());
        return new Rewrite(kustomization.file(), Json.text(Trees.with(withList, end, entry())));
    }

    OverlayPatch forPasting() {
        Syntax root = kustomization.root();
        String file = kustomization.file().name();
        int index = root.find(PATCHES);
        if (index < 0) {
            return new OverlayPatch(file, PATCHES + ":\n" + block(2), false);
        }
        Syntax list = root.children().get(index);
        return new OverlayPatch(
                file,
                list.style() == Syntax.Style.FLOW
                        ? Json.text(entry()) + "\n"
                        : block(list.children().isEmpty() ? 2 : list.column() - 1),
                true);
    }

    private JsonNode entry() {
        return Json.NODES.objectNode().<ObjectNode>set("target", target).put("patch", operations);
    }

    private String block(int indentation) {
        return ("- target:\n" + TreeEdit.yaml(target).indent(4) + "  patch: |-\n" + operations.indent(4))
                .indent(indentation);
    }
}
