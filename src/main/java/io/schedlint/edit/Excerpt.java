package io.schedlint.edit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Patches;
import io.schedlint.document.text.Documents;
import io.schedlint.document.text.Syntax;
import io.schedlint.kube.manifest.ManifestLocation;
import io.schedlint.model.workload.PatchOperation;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text of one object, parsed again on demand: a bundle is too large to keep the position of every value. */
public final class Excerpt {
    private static final Pattern WHOLE_NUMBER = Pattern.compile("[1-9]\\d{0,17}");

    /** An edit of the file, and the object that results from it. */
    public record Change(ManifestLocation origin, Edit edit, JsonNode result) {}

    private final ManifestLocation origin;
    private final int margin;
    private final String text;
    /** Null for an item of a List that refers to an anchor in another. */
    private final @Nullable Syntax root;

    public Excerpt(ManifestLocation origin) {
        String file = origin.file().text();
        boolean flow = file.charAt(origin.start()) == '{';
        this.origin = origin;
        // Spaces stand for the dash of a List's item, so that its first key stays above the others.
        this.margin = flow ? 0 : origin.column() - 1;
        int end = flow ? origin.end() : LineBounds.next(file, origin.end() - 1);
        this.text = " ".repeat(margin) + file.substring(origin.start(), end);
        this.root = parse(text);
    }

    private static @Nullable Syntax parse(String text) {
        try {
            return Documents.single(text, "");
        } catch (InputException e) {
            return null;
        }
    }

    /** The line of a finding's field, such as {@code spec.containers[0].resources}, or of the nearest written one above it. */
    public int lineOf(String field) {
        return root == null
                ? origin.line()
                : origin.line() + root.nearest(pointerOf(field)).line() - 1;
    }

    /** A missing node if the object cannot be read by itself. */
    public JsonNode document() {
        return root == null ? MissingNode.getInstance() : root.value();
    }

    /** A finding's field as a JSON Pointer. */
    public String pointerOf(String field) {
        StringBuilder pointer = new StringBuilder();
        JsonNode node = document();
        String rest = field.replaceAll("[\\]\"]", "").replace('[', '.') + ".";
        while (!rest.isEmpty()) {
            // A label's or a resource's name may have dots of its own.
            int dot = rest.length() - 1;
            while (dot > 0
                    && node.at(PatchOperation.step(rest.substring(0, dot))).isMissingNode()) {
                dot = rest.lastIndexOf('.', dot - 1);
            }
            dot = dot <= 0 ? rest.indexOf('.') : dot;
            String step = PatchOperation.step(rest.substring(0, dot));
            pointer.append(step);
            node = node.at(step);
            rest = rest.substring(dot + 1);
        }
        return pointer.toString();
    }

    public Change change(List<PatchOperation> patch) throws UnsafeEditException {
        if (root == null) {
            throw UnsafeEditException.anchored();
        }
        JsonNode document = root.value();
        JsonNode result = Patches.apply(
                patch.stream()
                        .map(operation -> keepingBare(operation, document))
                        .toList(),
                document);
        if (result == null) {
            throw UnsafeEditException.misread();
        }
        String edited = TextUpdater.rewrite(text, root, result);
        return new Change(origin, Edit.between(text, edited, origin.start() - margin), result);
    }

    /** A quantity that was written as a bare number stays one. */
    private static PatchOperation keepingBare(PatchOperation operation, JsonNode document) {
        if (operation.value() instanceof String amount
                && WHOLE_NUMBER.matcher(amount).matches()
                && operation.path().contains("/resources/")
                && document.at(operation.path()).isNumber()) {
            return new PatchOperation(operation.op(), operation.path(), Long.parseLong(amount));
        }
        return operation;
    }
}
