package io.schedlint.document.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.zjsonpatch.JsonPatch;
import io.fabric8.zjsonpatch.JsonPatchException;
import io.schedlint.model.workload.PatchOperation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** JSON Patch, on trees. */
public final class Patches {
    private Patches() {}

    public static ArrayNode toJson(List<PatchOperation> patch) {
        ArrayNode operations = Json.NODES.arrayNode();
        for (PatchOperation operation : patch) {
            ObjectNode written =
                    operations.addObject().put("op", operation.op()).put("path", operation.path());
            if (operation.value() != null) {
                written.set("value", Json.tree(operation.value()));
            }
        }
        return operations;
    }

    /** A patched copy; null if the patch does not apply. */
    public static @Nullable JsonNode apply(List<PatchOperation> patch, JsonNode document) {
        JsonNode patched = document;
        try {
            for (PatchOperation operation : patch) {
                // The library ignores the removal of a missing field, which kubectl refuses.
                if (!operation.op().equals("add")
                        && patched.at(operation.path()).isMissingNode()) {
                    return null;
                }
                patched = JsonPatch.apply(toJson(List.of(operation)), patched);
            }
        } catch (JsonPatchException | IllegalArgumentException e) {
            return null;
        }
        return patched;
    }
}
