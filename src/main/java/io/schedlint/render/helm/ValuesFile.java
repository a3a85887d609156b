package io.schedlint.render.helm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.schedlint.document.InputException;
import io.schedlint.document.text.Documents;
import io.schedlint.document.text.Syntax;
import io.schedlint.edit.TreeEdit;
import io.schedlint.edit.UnsafeEditException;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.render.SourceLine;
import io.schedlint.render.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A Helm values file, with the position of each value. */
final class ValuesFile {
    private final ManifestFile file;
    private final List<Syntax> documents = new ArrayList<>();

    ValuesFile(ManifestFile file) {
        this.file = file;
        try {
            Documents.eachWhole(file.text(), file.name(), documents::add);
        } catch (InputException e) {
            // Helm has read it, so the check goes on; nothing is traced to this file.
            documents.clear();
        }
    }

    ManifestFile file() {
        return file;
    }

    JsonNode at(List<String> path) {
        return Trees.at(writer(path).value(), path);
    }

    /** The line of the value or, if it is not written here, of the nearest key above it. */
    SourceLine place(List<String> path) {
        String pointer = path.stream().map(PatchOperation::step).collect(Collectors.joining());
        return SourceLine.in(file, writer(path).nearest(pointer).line());
    }

    /**
     * The file's text with the overrides applied.
     *
     * @param masks whether to remove a key by a null, which is needed where the chart or an earlier file has it too
     * @throws InputException for a file of several documents
     */
    String with(List<ValueOverride> settings, boolean masks) throws UnsafeEditException {
        Syntax root = Documents.single(file.text(), file.name());
        JsonNode wanted = root.value();
        for (ValueOverride setting : settings) {
            boolean masked = setting.value().isMissingNode()
                    && (masks || at(setting.path()).isMissingNode());
            wanted = Trees.with(wanted, setting.path(), masked ? NullNode.getInstance() : setting.value());
        }
        return TreeEdit.whole(file.text(), root, wanted);
    }

    private Syntax writer(List<String> path) {
        Syntax found = documents.isEmpty() ? Documents.single("", "") : documents.get(0);
        for (Syntax document : documents) {
            found = Trees.at(document.value(), path).isMissingNode() ? found : document;
        }
        return found;
    }
}
