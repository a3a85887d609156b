package io.schedlint.gitops.flux;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.schedlint.document.json.Json;
import io.schedlint.gitops.build.UnseenValues;
import io.schedlint.render.Trees;
import java.util.List;

/** schedlint decrypts nothing. A value that SOPS has encrypted becomes a variable whose value is not known. */
final class Sops {
    static final String VARIABLE = "ENCRYPTED_BY_SOPS";

    private Sops() {}

    static boolean isEncrypted(String text) {
        return text.startsWith("ENC[") || text.equals(UnseenValues.placeholder(VARIABLE));
    }

    static JsonNode hide(JsonNode tree) {
        return !tree.has("sops")
                ? tree
                : Trees.mapTexts(
                        Trees.with(tree, List.of("sops"), Json.NODES.missingNode()),
                        text -> TextNode.valueOf(isEncrypted(text) ? UnseenValues.placeholder(VARIABLE) : text),
                        key -> key);
    }
}
